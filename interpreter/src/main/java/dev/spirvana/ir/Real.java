package dev.spirvana.ir;

import java.util.function.Supplier;

/**
 * An IEEE 754 float or double in every lane. All operands of an operation have the same width. A
 * formula that takes its constants from {@link #constant} serves both widths.
 */
public record Real(Int bits) {
  public Builder builder() {
    return bits.builder();
  }

  public boolean isWide() {
    return bits.isWide();
  }

  /** A constant of this width. */
  public Real constant(double value) {
    return isWide()
        ? bits.constant(Double.doubleToRawLongBits(value)).asReal()
        : builder().real((float) value);
  }

  private Int apply(Prim narrow, Wide wide, Real other) {
    return isWide() ? Int64.apply(wide, bits, other.bits) : bits.apply(narrow, other.bits);
  }

  private Int apply(Prim op) {
    return builder().word(builder().node(op, bits.node()));
  }

  public Real plus(Real other) {
    return apply(Prim.FADD, Wide.DADD, other).asReal();
  }

  public Real plus(double value) {
    return plus(constant(value));
  }

  public Real minus(Real other) {
    return apply(Prim.FSUB, Wide.DSUB, other).asReal();
  }

  public Real minus(double value) {
    return minus(constant(value));
  }

  public Real times(Real other) {
    return apply(Prim.FMUL, Wide.DMUL, other).asReal();
  }

  public Real times(double value) {
    return times(constant(value));
  }

  public Real over(Real other) {
    if (isWide() && other.bits.isConstant()) {
      double divisor =
          Wide.real(Wide.join(other.bits.constantValue(), other.bits.high().constantValue()));
      int exponent = Math.getExponent(divisor);
      // The reciprocal of such a power of two is exact. The simplifier does the same for floats.
      if (Math.abs(exponent) < Double.MAX_EXPONENT
          && Math.abs(divisor) == Math.scalb(1.0, exponent)) {
        return times(1 / divisor);
      }
    }
    return apply(Prim.FDIV, Wide.DDIV, other).asReal();
  }

  public Real over(double value) {
    return over(constant(value));
  }

  public Real reciprocal() {
    return constant(1).over(this);
  }

  /** {@code this * factor + addend}, rounded once. */
  public Real fma(Real factor, Real addend) {
    return (isWide()
            ? Int64.apply(Wide.DFMA, bits, factor.bits, addend.bits)
            : builder()
                .word(
                    builder().node(Prim.FMA, bits.node(), factor.bits.node(), addend.bits.node())))
        .asReal();
  }

  public Real fma(double factor, double addend) {
    return fma(constant(factor), constant(addend));
  }

  public Real sqrt() {
    return (isWide() ? Int64.apply(Wide.DSQRT, bits) : apply(Prim.FSQRT)).asReal();
  }

  public Real negate() {
    return (isWide() ? bits.flipSign() : apply(Prim.FNEG)).asReal();
  }

  public Real abs() {
    return (isWide() ? bits.and(bits.constant(Long.MAX_VALUE)) : apply(Prim.FABS)).asReal();
  }

  /** The sign bit, in its place. */
  public Int signBit() {
    return bits.and(bits.constant(1L << (bits.width() - 1)));
  }

  /** This, negated where {@code other} has its sign bit set. */
  public Real timesSignOf(Real other) {
    return bits.xor(other.signBit()).asReal();
  }

  public Bool lessThan(Real other) {
    return apply(Prim.FLT, Wide.DLT, other).asBool();
  }

  public Bool lessThan(double value) {
    return lessThan(constant(value));
  }

  public Bool greaterThan(double value) {
    return constant(value).lessThan(this);
  }

  public Bool atMost(Real other) {
    return apply(Prim.FLE, Wide.DLE, other).asBool();
  }

  public Bool equalTo(Real other) {
    return apply(Prim.FEQ, Wide.DEQ, other).asBool();
  }

  public Bool equalTo(double value) {
    return equalTo(constant(value));
  }

  public Bool isNaN() {
    return equalTo(this).not();
  }

  public Bool isInfinite() {
    return abs().equalTo(Double.POSITIVE_INFINITY);
  }

  /** Gives {@code other} if either is NaN, so that a clamp never lets a NaN through. */
  public Real min(Real other) {
    return lessThan(other).select(this, other);
  }

  public Real min(double value) {
    return min(constant(value));
  }

  /** Gives {@code other} if either is NaN. */
  public Real max(Real other) {
    return other.lessThan(this).select(this, other);
  }

  public Real max(double value) {
    if (value != 0 || isWide()) {
      return max(constant(value));
    }
    return bits.and(greaterThan(0).bits()).asReal();
  }

  /** NaN gives {@code low}. */
  public Real clamp(double low, double high) {
    Real raised = max(low);
    // Floats that are not negative order as their bits do.
    return low >= 0 && high >= low
        ? raised.bits.min(constant(high).bits).asReal()
        : raised.min(high);
  }

  public Real roundEven() {
    return (isWide() ? Int64.apply(Wide.DROUND_EVEN, bits) : apply(Prim.ROUND_EVEN)).asReal();
  }

  public Real floor() {
    return (isWide() ? Int64.apply(Wide.DFLOOR, bits) : apply(Prim.FLOOR)).asReal();
  }

  public Real ceil() {
    return negate().floor().negate();
  }

  public Real trunc() {
    return abs().floor().timesSignOf(this);
  }

  /** The nearest integer, ties to even. Quick, but only for floats smaller than 2^22. */
  public Int roundSmall() {
    Real shift = constant(Exponentials.ROUNDER);
    return plus(shift).bits.minus(shift.bits);
  }

  /** Truncates to a signed integer of this width, saturating; NaN gives zero. */
  public Int toInt() {
    return isWide() ? Int64.apply(Wide.D2L, bits) : apply(Prim.F2I);
  }

  /** Truncates to an unsigned integer of this width, saturating; NaN gives zero. */
  public Int toUnsigned() {
    if (isWide()) {
      return Int64.apply(Wide.D2UL, bits);
    }
    Real top = constant(0x1p31).atMost(this).select(constant(0x1p31), constant(0));
    // Of the bits of 2^31, a shift by 7 leaves only the one that it moves to the top.
    return minus(top).toInt().max(0).or(top.bits.shiftLeft(7));
  }

  public Real toDouble() {
    return isWide() ? this : Int64.apply(Wide.F2D, bits).asReal();
  }

  public Real toFloat() {
    return isWide() ? Int64.apply(Wide.D2F, bits).low().asReal() : this;
  }

  /** This value, marked as undefined where {@code condition} holds. */
  public Real undefinedIf(Supplier<Bool> condition, String reason) {
    return bits.undefinedIf(condition, reason).asReal();
  }
}
