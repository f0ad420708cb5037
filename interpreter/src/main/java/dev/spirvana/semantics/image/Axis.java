package dev.spirvana.semantics.image;

import dev.spirvana.ir.Exponentials;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.resource.Sampler;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The texels that a lookup covers along one axis, with the address mode applied. Under {@code
 * CLAMP_TO_BORDER}, an index may lie outside the image.
 *
 * @param weight of the second texel
 */
record Axis(Int first, Int second, Real weight) {
  /**
   * A coordinate and what it is measured against.
   *
   * @param normalized whether the coordinate runs from 0 to 1
   * @param offset in texels
   */
  record Position(
      Real coordinate,
      boolean normalized,
      Int size,
      @Nullable Int offset,
      Sampler.AddressMode mode) {
    /** In texels, from the edge plus {@code shift}. */
    Real texels(double shift) {
      Real at = repeatsOnce() ? coordinate.minus(coordinate.floor()) : coordinate;
      Real from = offset == null ? at.constant(shift) : offset.toFloat().plus(shift);
      return normalized ? at.fma(size.toFloat(), from) : at.plus(from);
    }

    /** Whether taking the coordinate's fraction leaves at most one texel to wrap. */
    boolean repeatsOnce() {
      return mode == Sampler.AddressMode.REPEAT && normalized && offset == null;
    }
  }

  static Axis nearest(Position position) {
    Real at = position.texels(0);
    boolean neverNegative =
        position.repeatsOnce() || position.mode() == Sampler.AddressMode.CLAMP_TO_EDGE;
    Int index =
        neverNegative
            ? at.toInt().max(0).min(position.size().minus(1))
            : wrap(at.floor(), position);
    return new Axis(index, index, at.constant(0));
  }

  /** Like {@link #pair}, but free to name any texel whose weight is zero. */
  static Axis linear(Position position) {
    Int last = position.size().minus(1);
    if (position.mode() == Sampler.AddressMode.CLAMP_TO_EDGE) {
      Real at = clamped(position);
      Int first = at.toInt();
      return new Axis(first, first.plus(1).min(last), at.minus(first.toFloat()));
    }
    if (position.repeatsOnce()) {
      Real at = position.texels(0.5);
      Int second = at.toInt();
      return new Axis(
          second.equalTo(0).select(last, second.minus(1)),
          second.and(second.lessThan(position.size()).bits()),
          at.minus(second.toFloat()));
    }
    return pair(position);
  }

  /**
   * Like {@link #linear} under {@code CLAMP_TO_EDGE}, but the second texel always follows the first
   * by {@link #step}, so both share one index. At the far edge, the weight is 1.
   */
  static Axis adjacent(Position position) {
    Real at = clamped(position);
    Int first = at.toInt().min(position.size().minus(2).max(0));
    return new Axis(first, first.plus(step(position.size())), at.minus(first.toFloat()));
  }

  /**
   * Like {@link #linear} where the position {@linkplain Position#repeatsOnce repeats once}, but by
   * rounding to nearest, which is cheaper than down. The weight may be 1.
   */
  static Axis repeating(Position position) {
    Real size = position.size().toFloat();
    Real turn =
        position
            .coordinate()
            .minus(position.coordinate().plus(Exponentials.ROUNDER).minus(Exponentials.ROUNDER));
    Real rounded = turn.fma(size, size.constant(Exponentials.ROUNDER - 1));
    Int first = rounded.bits().minus(size.constant(Exponentials.ROUNDER).bits());
    UnaryOperator<Int> wrap = index -> index.plus(position.size().and(index.shiftRightSigned(31)));
    return new Axis(
        wrap.apply(first),
        wrap.apply(first.plus(1)),
        turn.fma(size, size.constant(-0.5)).minus(rounded.minus(Exponentials.ROUNDER)));
  }

  /** 1, or 0 if there is only one texel. */
  static Int step(Int size) {
    return size.minus(1).min(1);
  }

  /** From the centre of the first texel, and no further than that of the last. */
  private static Real clamped(Position position) {
    return position
        .texels(-0.5)
        .max(0)
        .bits()
        .min(position.size().minus(1).toFloat().bits())
        .asReal();
  }

  /** The two texels whose centres lie on either side. */
  static Axis pair(Position position) {
    Real at = position.texels(-0.5);
    Real floor = at.floor();
    return new Axis(wrap(floor, position), wrap(floor.plus(1), position), at.minus(floor));
  }

  private static Int wrap(Real index, Position position) {
    Int last = position.size().minus(1);
    Real size = position.size().toFloat();
    Int wrapped =
        switch (position.mode()) {
          case CLAMP_TO_EDGE, CLAMP_TO_BORDER -> index.toInt();
          case REPEAT -> modulo(index, size);
          case MIRRORED_REPEAT ->
              last.minus(mirror(modulo(index, size.plus(size)).minus(position.size())));
          case MIRROR_CLAMP_TO_EDGE -> mirror(index.toInt());
        };
    return position.mode() == Sampler.AddressMode.CLAMP_TO_BORDER
        ? wrapped
        : wrapped.max(0).min(last);
  }

  /** Exact for every index that a float can tell from its neighbour. */
  private static Int modulo(Real index, Real size) {
    return index.over(size).floor().fma(size.negate(), index).toInt();
  }

  private static Int mirror(Int index) {
    return index.max(index.not());
  }
}
