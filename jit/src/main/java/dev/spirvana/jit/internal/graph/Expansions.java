package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Int;
import dev.spirvana.ir.Prim;
import dev.spirvana.ir.Real;

/** Primitives that the Vector API lacks, or is slow at, in terms of the others. */
final class Expansions {
  /** Added to a float below it, it leaves no bits for a fraction. */
  private static final float NO_FRACTION = 0x1p23f;

  private Expansions() {}

  static Int of(Prim prim, Real x) {
    return switch (prim) {
      case ROUND_EVEN -> roundEven(x).bits();
      case FLOOR -> floor(x).bits();
      case F2I -> truncate(x);
      default -> throw new IllegalArgumentException(prim + " has no expansion");
    };
  }

  private static Real roundEven(Real x) {
    Real size = x.abs();
    Real shift = size.lessThan(NO_FRACTION).select(x.constant(NO_FRACTION), x.constant(0));
    return size.plus(shift).minus(shift).timesSignOf(x);
  }

  private static Real floor(Real x) {
    Real nearest = roundEven(x);
    return x.lessThan(nearest).select(nearest.minus(1), nearest);
  }

  private static Int truncate(Real x) {
    Int bits = x.bits();
    Int exponent = bits.field(23, 8, false);
    Int sign = bits.shiftRightSigned(31);
    Int size =
        bits.shiftLeft(8)
            .or(Integer.MIN_VALUE)
            .shiftRight(exponent.constant(158).minus(exponent))
            .and(exponent.greaterThan(126).bits());
    Int saturated = sign.xor(Integer.MAX_VALUE).and(x.isNaN().not().bits());
    return exponent.lessThan(158).select(size.xor(sign).minus(sign), saturated);
  }
}
