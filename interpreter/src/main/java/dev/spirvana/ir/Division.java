package dev.spirvana.ir;

/** Integer division, which no vector unit has: by a constant, it becomes a multiplication. */
final class Division {
  private Division() {}

  static Int quotient(Int a, Int divisor, boolean signed) {
    if (a.isWide()) {
      return Int64.apply(signed ? Wide.LDIV : Wide.ULDIV, a, divisor);
    }
    if (!divisor.isConstant() || divisor.constantValue() <= 0) {
      return a.apply(signed ? Prim.IDIV : Prim.UDIV, divisor);
    }
    if (!signed) {
      return byConstant(a, divisor.constantValue());
    }
    Int sign = a.shiftRightSigned(31);
    return byConstant(a.xor(sign).minus(sign), divisor.constantValue()).xor(sign).minus(sign);
  }

  /** Multiplies by the 33-bit reciprocal, rounded up, whose top bit is added separately. */
  private static Int byConstant(Int a, int divisor) {
    int log = 32 - Integer.numberOfLeadingZeros(divisor - 1);
    if (Integer.bitCount(divisor) == 1) {
      return a.shiftRight(log);
    }
    long reciprocal = (((1L << log) - divisor) << 32) / divisor + 1;
    Int product = a.timesHigh(a.constant(reciprocal), false);
    return a.minus(product).shiftRight(1).plus(product).shiftRight(log - 1);
  }

  static Int timesHigh(Int a, Int b, boolean signed) {
    if (a.isWide()) {
      return timesHighByHalves(a, b, signed);
    }
    Int high = a.apply(Prim.UMUL_HIGH, b);
    return signed
        ? high.minus(a.and(b.shiftRightSigned(31))).minus(b.and(a.shiftRightSigned(31)))
        : high;
  }

  /** Long multiplication. */
  private static Int timesHighByHalves(Int a, Int b, boolean signed) {
    int half = a.width() / 2;
    Int aLow = a.field(0, half, false);
    Int bLow = b.field(0, half, false);
    Int aHigh = a.field(half, half, signed);
    Int bHigh = b.field(half, half, signed);
    Int first = aHigh.times(bLow).plus(aLow.times(bLow).shiftRight(half));
    Int second = aLow.times(bHigh).plus(first.field(0, half, false));
    return aHigh
        .times(bHigh)
        .plus(first.field(half, half, signed))
        .plus(second.field(half, half, signed));
  }
}
