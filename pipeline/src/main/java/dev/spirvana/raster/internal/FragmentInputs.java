package dev.spirvana.raster.internal;

import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.ir.SmallFloats;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Invocation;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.Decoration;
import java.util.List;
import java.util.Set;

/** Interpolates a fragment shader's varyings and makes its built-in inputs. */
record FragmentInputs(List<Varying> varyings, boolean allAtSamples, boolean integerCentre) {
  /** {@code mask} is what the shader sees as SampleMask. */
  void provide(Invocation invocation, FragmentLanes lanes, Coverage mask) {
    Builder builder = invocation.builder();
    Int sample = lanes.sample(builder, 0);
    Harness.Position.Offset own =
        lanes.perSample() ? lanes.offset(sample) : FragmentLanes.centre(builder);
    double centre = integerCentre ? 0 : 0.5;
    invocation.provide(
        BuiltIn.FragCoord,
        lanes.x(builder).toFloat().plus(own.x().plus(centre)).bits(),
        lanes.y(builder).toFloat().plus(own.y().plus(centre)).bits(),
        lanes.plane(Facet.DEPTH, own).bits(),
        lanes.plane(Facet.Q, own).bits());
    invocation.provide(
        BuiltIn.PointCoord, weight(lanes, 0, own, true).bits(), weight(lanes, 1, own, true).bits());
    invocation.provide(BuiltIn.FrontFacing, lanes.front(builder).bits());
    invocation.provide(BuiltIn.PrimitiveId, lanes.facet(builder, Facet.PRIMITIVE_ID));
    invocation.provide(BuiltIn.Layer, lanes.layered() ? lanes.layer(builder) : builder.integer(0));
    invocation.provide(BuiltIn.ViewportIndex, lanes.viewport(builder));
    invocation.provide(BuiltIn.ViewIndex, builder.parameter(FragmentLanes.VIEW));
    invocation.provide(BuiltIn.SampleId, sample);
    invocation.provide(BuiltIn.SamplePosition, own.x().plus(0.5).bits(), own.y().plus(0.5).bits());
    invocation.provide(BuiltIn.SampleMask, mask.bits());
    for (Varying varying : varyings) {
      Set<Decoration> qualifiers = varying.input().qualifiers();
      Harness.Position.Offset offset =
          allAtSamples || qualifiers.contains(Decoration.Sample)
              ? own
              : qualifiers.contains(Decoration.Centroid)
                  ? centroid(lanes, builder)
                  : FragmentLanes.centre(builder);
      invocation.write(
          varying.input().variable(), varying.input().word(), value(lanes, varying, offset));
    }
  }

  /** See {@link Harness#interpolate}. */
  Int interpolate(
      Invocation invocation,
      FragmentLanes lanes,
      Variable input,
      int word,
      Harness.Position position) {
    Harness.Position.Offset offset =
        position instanceof Harness.Position.Offset given
            ? given
            : position instanceof Harness.Position.Sample sample
                ? lanes.offset(sample.number())
                : centroid(lanes, invocation.builder());
    return varyings.stream()
        .filter(varying ->
            varying.input().variable().id() == input.id() && varying.input().word() == word)
        .findFirst()
        .map(varying -> value(lanes, varying, offset))
        .orElseGet(() -> invocation.read(input, word));
  }

  /**
   * The centre of a pixel that is wholly covered or not at all, and otherwise its first covered
   * sample.
   */
  private static Harness.Position.Offset centroid(FragmentLanes lanes, Builder builder) {
    if (lanes.slots() == 1) {
      return lanes.offset(lanes.sample(builder, 0));
    }
    Coverage coverage = lanes.coverage(builder);
    Int first = builder.integer(0);
    for (int slot = lanes.slots() - 1; slot >= 0; slot--) {
      first = coverage.has(slot).select(builder.integer(slot), first);
    }
    Harness.Position.Offset offset = lanes.offset(first);
    Int partly = coverage.any().and(coverage.word().lessThan((1 << lanes.samples()) - 1)).bits();
    return new Harness.Position.Offset(
        offset.x().bits().and(partly).asReal(), offset.y().bits().and(partly).asReal());
  }

  private static Int value(FragmentLanes lanes, Varying varying, Harness.Position.Offset offset) {
    Builder builder = offset.x().builder();
    Int first = lanes.facet(builder, varying.offset());
    if (varying.flat()) {
      return first;
    }
    boolean half = varying.input().isHalf();
    boolean perspective = !varying.input().qualifiers().contains(Decoration.NoPerspective);
    Real origin = half ? SmallFloats.fromHalf(first) : first.asReal();
    Real value = origin;
    for (int corner = 0; corner < 2; corner++) {
      Int word = lanes.facet(builder, varying.offset() + 1 + corner);
      value =
          weight(lanes, corner, offset, perspective)
              .fma(half ? SmallFloats.fromHalf(word).minus(origin) : word.asReal(), value);
    }
    return varying.input().narrow(value.bits());
  }

  /** The facet's s, for corner 0, or its t. */
  private static Real weight(
      FragmentLanes lanes, int corner, Harness.Position.Offset offset, boolean perspective) {
    Real w =
        perspective
            ? lanes.plane(Facet.Q, offset).reciprocal()
            : lanes.facet(offset.x().builder(), Facet.CORNER_W + corner).asReal();
    return lanes.plane(corner == 0 ? Facet.S : Facet.T, offset).times(w);
  }
}
