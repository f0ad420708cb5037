package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Paired;
import dev.spirvana.ir.Real;
import dev.spirvana.ir.Wide;
import dev.spirvana.semantics.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns {@link Wide} primitives, which run lane by lane, into {@link Paired} ones, which kernels
 * can run: once for the even lanes' numbers and once for the odd lanes'.
 */
final class Doubles {
  /** The high word of 2^52, with which any low word stands for itself plus 2^52. */
  private static final int UNITS = 0x43300000;

  /** The same for 2^84, where the low word counts in steps of 2^32. */
  private static final int HIGH_UNITS = 0x45300000;

  private Doubles() {}

  /** Null for a primitive that stays as it is. */
  static @Nullable Int expand(Wide op, List<Int> operands) {
    Int x = operands.get(0);
    return switch (op) {
      case DADD, DSUB, DMUL, DDIV, DFMA, DSQRT, DLT, DLE, DEQ -> paired(op, operands);
      case F2D -> fromFloat(x.low());
      case UL2D -> fromInteger(x.low(), x.high(), 0);
      case L2D -> fromInteger(x.low(), x.high().xor(Integer.MIN_VALUE), 0x1p63);
      case DROUND_EVEN -> roundEven(x.asReal());
      case DFLOOR -> floor(x.asReal());
      case D2F, L2F, UL2F, D2L, D2UL, LDIV, ULDIV -> null;
    };
  }

  private static Int paired(Wide op, List<Int> operands) {
    Builder builder = operands.get(0).builder();
    List<Int> halves =
        Words.generate(
            2,
            half ->
                builder.word(
                    builder.node(
                        new Paired(op),
                        operands.stream()
                            .map(operand -> zip(half, operand.low(), operand.high()).node())
                            .toArray(Node[]::new))));
    return zip(0, halves.get(0), halves.get(1)).withHigh(zip(1, halves.get(0), halves.get(1)));
  }

  private static Int paired(Wide op, Int a, Int b) {
    return paired(op, List.of(a, b));
  }

  private static Int zip(int half, Int a, Int b) {
    return a.builder().word(a.builder().node(Basic.ZIP, half, a.node(), b.node()));
  }

  /** Both parts are exact, so that only their sum rounds. */
  private static Int fromInteger(Int low, Int high, double bias) {
    Real upper = high.withHigh(high.constant(HIGH_UNITS)).asReal();
    Real offset = upper.constant(0x1p84 + 0x1p52 + bias);
    return paired(
        Wide.DADD,
        high.isConstant()
            ? upper.minus(offset).bits()
            : paired(Wide.DSUB, upper.bits(), offset.bits()),
        low.withHigh(low.constant(UNITS)));
  }

  /** Moves the fields into place; the product mends the exponent's bias, also of a subnormal. */
  private static Int fromFloat(Int bits) {
    Int size = bits.and(Integer.MAX_VALUE);
    Int high = size.shiftRight(3).or(size.greaterThan(0x7f7fffff).select(0x70000000, 0));
    Real moved = bits.shiftLeft(29).withHigh(high.or(bits.and(Integer.MIN_VALUE))).asReal();
    return paired(Wide.DMUL, moved.bits(), moved.constant(0x1p896).bits());
  }

  private static Int roundEven(Real x) {
    Int size = x.abs().bits();
    Int shift = size.low().constant(0).withHigh(size.high().lessThan(UNITS).select(UNITS, 0));
    return paired(Wide.DSUB, paired(Wide.DADD, size, shift), shift).asReal().timesSignOf(x).bits();
  }

  private static Int floor(Real x) {
    Int nearest = roundEven(x);
    Bool above = paired(Wide.DLT, x.bits(), nearest).low().asBool();
    return paired(Wide.DSUB, nearest, above.select(x.constant(1), x.constant(0)).bits());
  }
}
