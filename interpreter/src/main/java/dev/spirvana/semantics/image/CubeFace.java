package dev.spirvana.semantics.image;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.semantics.Words;
import java.util.List;

/** The face of a cube that a direction points at, as in Vulkan's "Cube Map Face Selection". */
record CubeFace(Bool alongZ, Bool alongY, Real major) {
  static CubeFace of(List<Real> direction) {
    Real x = direction.get(0).abs();
    Real y = direction.get(1).abs();
    Bool alongZ = x.max(y).atMost(direction.get(2).abs());
    Bool alongY = alongZ.not().and(x.atMost(y));
    return new CubeFace(
        alongZ,
        alongY,
        alongZ.select(direction.get(2), alongY.select(direction.get(1), direction.get(0))));
  }

  /** From 0 to 5, in the order of an image's layers. */
  Int number() {
    return alongZ
        .select(major.bits().constant(4), alongY.select(2, 0))
        .plus(major.bits().shiftRight(31));
  }

  /** A vector's components across, down and out of this face. */
  private List<Real> local(List<Real> v) {
    Real across =
        alongZ.select(
            v.get(0).timesSignOf(major),
            alongY.select(v.get(0), v.get(2).negate().timesSignOf(major)));
    Real down = alongY.select(v.get(2).timesSignOf(major), v.get(1).negate());
    return List.of(
        across,
        down,
        alongZ.select(v.get(2), alongY.select(v.get(1), v.get(0))).timesSignOf(major));
  }

  /** Where the direction meets the face, from 0 to 1 on each axis. */
  List<Real> project(List<Real> direction) {
    List<Real> local = local(direction);
    return Words.generate(2, axis -> local.get(axis).over(local.get(2)).fma(0.5, 0.5));
  }

  /** How that point moves when the direction changes, by the quotient rule. */
  List<Real> projectChange(List<Real> direction, List<Real> change) {
    List<Real> at = local(direction);
    List<Real> by = local(change);
    Real out = at.get(2);
    return Words.generate(
        2,
        axis -> by.get(axis).minus(at.get(axis).over(out).times(by.get(2))).over(out).times(0.5));
  }

  /** The direction of a point in this face's plane, whose edges are at -1 and 1. */
  List<Real> direction(Real across, Real down) {
    Real out = across.constant(1).timesSignOf(major);
    return List.of(
        alongZ.select(across.timesSignOf(major), alongY.select(across, out)),
        alongY.select(out, down.negate()),
        alongZ.select(
            out, alongY.select(down.timesSignOf(major), across.negate().timesSignOf(major))));
  }
}
