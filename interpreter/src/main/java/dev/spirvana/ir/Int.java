package dev.spirvana.ir;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An integer of 32 or 64 bits in every lane, or just bits. Operations carry the signedness. Both
 * operands have the same width, except that a shift's count always has 32 bits.
 *
 * @param node the low word
 * @param highNode the high word of a 64-bit integer
 */
public record Int(Builder builder, Node node, @Nullable Node highNode) {
  public boolean isWide() {
    return highNode != null;
  }

  public int width() {
    return isWide() ? 64 : 32;
  }

  public boolean isConstant() {
    return node.isConstant() && (highNode == null || highNode.isConstant());
  }

  /** The low word of a constant. */
  public int constantValue() {
    return node.immediate();
  }

  /** A constant of this width. */
  public Int constant(long value) {
    Int low = builder.integer((int) value);
    return isWide() ? low.withHigh(builder.integer((int) (value >> 32))) : low;
  }

  public Int low() {
    return isWide() ? builder.word(node) : this;
  }

  public Int high() {
    return builder.word(Objects.requireNonNull(highNode));
  }

  public Int withHigh(Int high) {
    return new Int(builder, node, high.node);
  }

  /** Extends to 64 bits. */
  public Int widen(boolean signed) {
    return isWide() ? this : withHigh(signed ? shiftRightSigned(31) : constant(0));
  }

  /** The same bits as a float or double. */
  public Real asReal() {
    return new Real(this);
  }

  /** A word that is 0 or -1, as a truth value. */
  public Bool asBool() {
    return new Bool(builder, node);
  }

  Int apply(Prim op, Int other) {
    return builder.word(builder.node(op, node, other.node));
  }

  private Int wordwise(Prim op, Int other) {
    Int low = apply(op, other);
    return isWide() ? low.withHigh(high().apply(op, other.high())) : low;
  }

  public Int plus(Int other) {
    return isWide() ? Int64.plus(this, other) : apply(Prim.IADD, other);
  }

  public Int plus(int value) {
    return plus(constant(value));
  }

  public Int minus(Int other) {
    return isWide() ? Int64.minus(this, other) : apply(Prim.ISUB, other);
  }

  public Int minus(int value) {
    return minus(constant(value));
  }

  public Int times(Int other) {
    return isWide() ? Int64.times(this, other) : apply(Prim.IMUL, other);
  }

  public Int times(int value) {
    return times(constant(value));
  }

  /** The upper half of the product. */
  public Int timesHigh(Int other, boolean signed) {
    return Division.timesHigh(this, other, signed);
  }

  /** Rounds towards zero. Division by zero sets all bits. */
  public Int over(Int divisor, boolean signed) {
    return Division.quotient(this, divisor, signed);
  }

  /** Has the sign of this. Division by zero leaves all of this. */
  public Int remainder(Int divisor, boolean signed) {
    return minus(over(divisor, signed).times(divisor));
  }

  public Int negate() {
    return constant(0).minus(this);
  }

  public Int abs() {
    return max(negate());
  }

  public Int and(Int other) {
    return wordwise(Prim.AND, other);
  }

  public Int and(int mask) {
    return and(constant(mask));
  }

  public Int or(Int other) {
    return wordwise(Prim.OR, other);
  }

  public Int or(int mask) {
    return or(constant(mask));
  }

  public Int xor(Int other) {
    return wordwise(Prim.XOR, other);
  }

  public Int xor(int mask) {
    return xor(constant(mask));
  }

  public Int not() {
    return xor(-1);
  }

  public Int shiftLeft(Int count) {
    return isWide() ? Int64.shiftLeft(this, count) : apply(Prim.SHL, count);
  }

  public Int shiftLeft(int count) {
    return shiftLeft(builder.integer(count));
  }

  /** Shifts zeros in. */
  public Int shiftRight(Int count) {
    return isWide() ? Int64.shiftRight(this, count, Prim.SHR) : apply(Prim.SHR, count);
  }

  public Int shiftRight(int count) {
    return shiftRight(builder.integer(count));
  }

  public Int shiftRightSigned(Int count) {
    return isWide() ? Int64.shiftRight(this, count, Prim.SAR) : apply(Prim.SAR, count);
  }

  public Int shiftRightSigned(int count) {
    return shiftRightSigned(builder.integer(count));
  }

  /** {@code count} bits from {@code offset} on, extended to the whole width. */
  public Int field(int offset, int count, boolean signed) {
    return signed
        ? shiftLeft(width() - offset - count).shiftRightSigned(width() - count)
        : shiftRight(offset).and(constant(-1L >>> (64 - count)));
  }

  public Bool equalTo(Int other) {
    Bool low = apply(Prim.IEQ, other).asBool();
    return isWide() ? low.and(high().equalTo(other.high())) : low;
  }

  public Bool equalTo(int value) {
    return equalTo(constant(value));
  }

  public Bool nonZero() {
    return equalTo(0).not();
  }

  /** Compares as signed. */
  public Bool lessThan(Int other) {
    return isWide() ? Int64.lessThan(this, other) : apply(Prim.ILT, other).asBool();
  }

  public Bool lessThan(int value) {
    return lessThan(constant(value));
  }

  public Bool greaterThan(int value) {
    return constant(value).lessThan(this);
  }

  /** Compares as unsigned. */
  public Bool below(Int other) {
    return flipSign().lessThan(other.flipSign());
  }

  public Bool below(int value) {
    return below(constant(value));
  }

  Int flipSign() {
    return xor(constant(1L << (width() - 1)));
  }

  /** Compares as signed. */
  public Int min(Int other) {
    return isWide() ? lessThan(other).select(this, other) : apply(Prim.IMIN, other);
  }

  public Int min(int value) {
    return min(constant(value));
  }

  /** Compares as signed. */
  public Int max(Int other) {
    return isWide() ? lessThan(other).select(other, this) : apply(Prim.IMAX, other);
  }

  public Int max(int value) {
    return max(constant(value));
  }

  public Int minUnsigned(Int other) {
    return flipSign().min(other.flipSign()).flipSign();
  }

  public Int maxUnsigned(Int other) {
    return flipSign().max(other.flipSign()).flipSign();
  }

  /** The nearest float to this signed integer. */
  public Real toFloat() {
    return (isWide()
            ? Int64.apply(Wide.L2F, this).low()
            : builder.word(builder.node(Prim.I2F, node)))
        .asReal();
  }

  /** The nearest float to this unsigned integer. */
  public Real toFloatUnsigned() {
    if (isWide()) {
      return Int64.apply(Wide.UL2F, this).low().asReal();
    }
    if (and(Integer.MIN_VALUE).node.isConstant(0)) {
      return toFloat();
    }
    Real upper = shiftRight(16).toFloat();
    return upper.fma(upper.constant(65536), and(0xffff).toFloat());
  }

  public Real toDouble(boolean signed) {
    return Int64.apply(signed ? Wide.L2D : Wide.UL2D, widen(signed)).asReal();
  }

  public Int lookUp(Table table) {
    return builder.word(builder.node(table, node));
  }

  /** See {@link Basic#QUAD}. */
  public Int fromQuad(int pattern) {
    Int low = builder.word(builder.node(Basic.QUAD, pattern, node));
    return isWide() ? low.withHigh(high().fromQuad(pattern)) : low;
  }

  /** See {@link Basic#SHUFFLE}. */
  public Int fromLane(Int lane) {
    Int low = builder.word(builder.node(Basic.SHUFFLE, node, lane.node));
    return isWide() ? low.withHigh(high().fromLane(lane)) : low;
  }

  /** This value, marked as undefined where {@code condition} holds. */
  public Int undefinedIf(Supplier<Bool> condition, String reason) {
    if (!builder.tracksUndefined()) {
      return this;
    }
    Int low = builder.word(builder.node(new Undefined(reason), node, condition.get().node()));
    return isWide() ? low.withHigh(high().undefinedIf(condition, reason)) : low;
  }
}
