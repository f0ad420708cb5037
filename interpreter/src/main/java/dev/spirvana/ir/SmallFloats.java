package dev.spirvana.ir;

/** Floats with five exponent bits: halves, and the unsigned floats of 11 and 10 bits. */
public final class SmallFloats {
  private static final int INFINITY = 0x7f800000;
  private static final int HALF_FRACTION = 10;

  private SmallFloats() {}

  /** The float that the low 16 bits stand for. */
  public static Real fromHalf(Int half) {
    Node node = half.node();
    Real origin =
        half.builder()
            .halved
            .get(node.is(Prim.AND) && node.input(1).isConstant(0xffff) ? node.input(0) : node);
    if (origin != null) {
      return roundToHalf(origin);
    }
    Real size = fromAligned(half.shiftLeft(23 - HALF_FRACTION).and(0x7fff << (23 - HALF_FRACTION)));
    return size.bits().or(half.shiftLeft(16).and(Integer.MIN_VALUE)).asReal();
  }

  /** The nearest half to a float or double, ties to even. */
  public static Int toHalf(Real value) {
    Real narrow = value.isWide() ? roundToOdd(value) : value;
    Int half = toUnsigned(narrow.abs(), HALF_FRACTION).or(narrow.signBit().shiftRight(16));
    if (!half.isConstant()) {
      half.builder().halved.putIfAbsent(half.node(), narrow);
    }
    return half;
  }

  /** To a half and back, as between two instructions, in a third of the operations. */
  private static Real roundToHalf(Real value) {
    Int exponent = value.bits().and(INFINITY).max(113 << 23).min(143 << 23);
    // This float's last place is the half's, and sums with it keep their exponent.
    Real shift = exponent.plus((13 << 23) + (1 << 22)).asReal();
    Real overflowed = value.plus(shift).minus(shift).times(0x1p112).times(0x1p-112);
    return overflowed.bits().or(value.signBit()).asReal();
  }

  public static Real fromUnsigned(Int bits, int fractionBits) {
    return fromAligned(bits.shiftLeft(23 - fractionBits));
  }

  /** Takes the exponent and the fraction in the places that they have in a float. */
  private static Real fromAligned(Int aligned) {
    Real normal = aligned.plus(112 << 23).asReal();
    // This is a subnormal's value, which is less than it would be as a normal number.
    Int finite = normal.fma(2, -0x1p-14).bits().min(normal.bits());
    return aligned.lessThan(31 << 23).select(finite, aligned.or(INFINITY)).asReal();
  }

  /** Rounds a float without a sign bit to nearest, ties to even. */
  public static Int toUnsigned(Real size, int fractionBits) {
    int dropped = 23 - fractionBits;
    Int bits = size.bits();
    Int tie = bits.shiftRight(dropped).and(1);
    Int normal = bits.plus(tie).plus((1 << (dropped - 1)) - 1 - (112 << 23)).shiftRight(dropped);
    // Adding this float makes the hardware round at the last place of a subnormal.
    Real shift = size.constant(Math.scalb(1.0, dropped - 14));
    Int subnormal = size.plus(shift).bits().minus(shift.bits());
    int infinity = 31 << fractionBits;
    Int number = bits.lessThan(113 << 23).select(subnormal, normal.min(infinity));
    return bits.greaterThan(INFINITY)
        .select(bits.constant(infinity | (1 << (fractionBits - 1))), number);
  }

  /** A float that rounds to fewer bits as the double would: inexact results are made odd. */
  private static Real roundToOdd(Real value) {
    return towardZero(value)
        .bits()
        .or(value.toFloat().toDouble().equalTo(value).select(0, 1))
        .asReal();
  }

  /** A double as a float, rounded towards zero. */
  public static Real towardZero(Real value) {
    Real nearest = value.toFloat();
    return nearest.bits().plus(value.abs().lessThan(nearest.toDouble().abs()).bits()).asReal();
  }
}
