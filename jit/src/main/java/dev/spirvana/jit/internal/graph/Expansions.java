package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Int;
import dev.spirvana.ir.Prim;
import dev.spirvana.ir.Real;

/** Primitives that the Vector API lacks, or is slow at, in terms of the others. */
public final class Expansions {
  /** Added to a float below it, it leaves no bits for a fraction. */
  private static final float NO_FRACTION = 0x1p23f;

  private Expansions() {}

  /** Whether a primitive gives way to its expansion where lanes differ, in plans for vectors. */
  public static boolean has(Prim prim) {
    return prim == Prim.UDIV || prim == Prim.IDIV || prim == Prim.ROUND_EVEN || prim == Prim.FLOOR;
  }

  /** A primitive with one operand has it twice. */
  static Int of(Prim prim, Int a, Int b) {
    Real x = a.asReal();
    return switch (prim) {
      case UDIV -> quotient(a, b).or(b.equalTo(0).bits());
      case IDIV -> signedQuotient(a, b).or(b.equalTo(0).bits());
      case ROUND_EVEN -> roundEven(x).bits();
      case FLOOR -> floor(x).bits();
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
}
