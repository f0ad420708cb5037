package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Int;
import dev.spirvana.ir.Prim;
import dev.spirvana.ir.Real;

/** Primitives that the Vector API lacks, or is slow at, in terms of the others. */
final class Expansions {
  /** Added to a float below it, it leaves no bits for a fraction. */
  private static final float NO_FRACTION = 0x1p23f;

  private Expansions() {}

  /** A primitive with one operand has it twice. */
  static Int of(Prim prim, Int a, Int b) {
    Real x = a.asReal();
    return switch (prim) {
      case UDIV -> quotient(a, b).or(b.equalTo(0).bits());
      case IDIV -> signedQuotient(a, b).or(b.equalTo(0).bits());
      case ROUND_EVEN -> roundEven(x).bits();
      case FLOOR -> floor(x).bits();
      case UMIN -> a.minUnsigned(b);
      case F2I -> truncate(x);
      default -> throw new IllegalArgumentException(prim + " has no expansion");
    };
  }

  private static Int signedQuotient(Int a, Int b) {
    Int sign = a.xor(b).shiftRightSigned(31);
    return quotient(a.abs(), b.abs()).xor(sign).minus(sign);
  }

  /**
   * Multiplies by 2^32 / b, which a float gives from below and one step of Newton's refines. The
   * product is then at most 2 short. All that only depends on b is often scalar.
   */
  private static Int quotient(Int a, Int b) {
    Int guess = b.toFloatUnsigned().reciprocal().times(0x1p32 - 512).toUnsigned();
    Int reciprocal = guess.plus(guess.timesHigh(b.negate().times(guess), false));
    Int quotient = a.timesHigh(reciprocal, false);
    Int rest = a.minus(quotient.times(b));
    Int once = rest.below(b).bits();
    Int twice = rest.minus(b).below(b).bits().or(once);
    return quotient.plus(2).plus(once).plus(twice);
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
