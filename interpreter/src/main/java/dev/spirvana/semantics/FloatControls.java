package dev.spirvana.semantics;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.ir.SmallFloats;
import dev.spirvana.model.Decorations;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.ExecutionMode;
import org.jspecify.annotations.Nullable;

/** How floats of one width are rounded and flushed: by default to nearest, keeping subnormals. */
record FloatControls(int width, boolean flushes, boolean towardZero) {
  private static final int RTZ = 1;

  static FloatControls of(@Nullable EntryPoint entry, Decorations result, int width) {
    boolean towardZero =
        result.get(
                Decoration.FPRoundingMode,
                declares(entry, ExecutionMode.RoundingModeRTZ, width) ? RTZ : 0)
            == RTZ;
    return new FloatControls(
        width, declares(entry, ExecutionMode.DenormFlushToZero, width), towardZero);
  }

  private static boolean declares(@Nullable EntryPoint entry, ExecutionMode mode, int width) {
    if (entry != null) {
      for (int[] operands : entry.modes(mode)) {
        if (operands[0] == width) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Halves are computed as floats, which rounds each basic operation as if it were done in halves.
   */
  Real decode(Int bits) {
    return width == 16 ? SmallFloats.fromHalf(flush(bits)) : flush(bits).asReal();
  }

  /** Converts a float or double to this width. */
  Int encode(Real value) {
    Int bits =
        width == 16
            ? SmallFloats.toHalf(value)
            : width == 32 ? value.toFloat().bits() : value.toDouble().bits();
    if (towardZero && width < value.bits().width()) {
      Real rounded = width == 16 ? SmallFloats.fromHalf(bits) : bits.asReal();
      bits =
          bits.plus(
              value.abs().lessThan((value.isWide() ? rounded.toDouble() : rounded).abs()).bits());
    }
    return flush(bits);
  }

  private Int flush(Int bits) {
    if (!flushes) {
      return bits;
    }
    long exponent = width == 16 ? 0x7c00 : width == 32 ? 0x7f800000 : 0x7ff0000000000000L;
    return bits.and(bits.constant(exponent))
        .equalTo(0)
        .select(bits.and(bits.constant(1L << (width - 1))), bits);
  }

  Real sum(Real a, Real b) {
    Real sum = a.plus(b);
    if (!towardZero) {
      return sum;
    }
    Real fromB = sum.minus(a);
    return truncate(sum, a.minus(sum.minus(fromB)).plus(b.minus(fromB)), a, b);
  }

  Real difference(Real a, Real b) {
    return towardZero ? sum(a, b.negate()) : a.minus(b);
  }

  Real product(Real a, Real b) {
    Real product = a.times(b);
    if (towardZero && !a.isWide()) {
      return SmallFloats.towardZero(a.toDouble().times(b.toDouble()));
    }
    return towardZero ? truncate(product, a.fma(b, product.negate()), a, b) : product;
  }

  /**
   * Steps a result that was rounded to nearest back by one place, if that moved it away from zero.
   */
  private static Real truncate(Real nearest, Real error, Real a, Real b) {
    Bool overflowed = nearest.isInfinite().and(a.isInfinite().or(b.isInfinite()).not());
    Bool tooLarge = error.timesSignOf(nearest).lessThan(0).or(overflowed);
    return tooLarge.select(nearest.bits().minus(1), nearest.bits()).asReal();
  }
}
