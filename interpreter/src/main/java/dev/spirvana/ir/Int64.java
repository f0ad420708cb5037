package dev.spirvana.ir;

/** 64-bit integer arithmetic on pairs of words. */
final class Int64 {
  private Int64() {}

  static Int plus(Int a, Int b) {
    Int low = a.low().plus(b.low());
    return low.withHigh(a.high().plus(b.high()).minus(low.below(a.low()).bits()));
  }

  static Int minus(Int a, Int b) {
    Int borrow = a.low().below(b.low()).bits();
    return a.low().minus(b.low()).withHigh(a.high().minus(b.high()).plus(borrow));
  }

  static Int times(Int a, Int b) {
    Int cross = a.low().times(b.high()).plus(a.high().times(b.low()));
    return a.low().times(b.low()).withHigh(a.low().timesHigh(b.low(), false).plus(cross));
  }

  static Bool lessThan(Int a, Int b) {
    return a.high().lessThan(b.high()).or(a.high().equalTo(b.high()).and(a.low().below(b.low())));
  }

  static Int shiftLeft(Int a, Int count) {
    Int low = a.low().shiftLeft(count);
    Int high = a.high().shiftLeft(count).or(a.low().shiftRight(1).shiftRight(count.not()));
    return count.and(32).equalTo(0).select(low.withHigh(high), low.constant(0).withHigh(low));
  }

  static Int shiftRight(Int a, Int count, Prim shift) {
    Int high = a.high().apply(shift, count);
    Int low = a.low().shiftRight(count).or(a.high().shiftLeft(1).shiftLeft(count.not()));
    return count.and(32).equalTo(0).select(low.withHigh(high), high.widen(shift == Prim.SAR));
  }

  /** Applies a wide primitive; narrow operands are zero-extended. */
  static Int apply(Wide op, Int... operands) {
    Builder builder = operands[0].builder();
    Node[] words = new Node[2 * operands.length];
    long[] constants = new long[3];
    boolean constant = true;
    for (int i = 0; i < operands.length; i++) {
      Int operand = operands[i].widen(false);
      words[2 * i] = operand.node();
      words[2 * i + 1] = operand.high().node();
      constant &= operand.isConstant();
      constants[i] = Wide.join(operand.constantValue(), operand.high().constantValue());
    }
    if (constant) {
      return operands[0].widen(false).constant(op.apply(constants[0], constants[1], constants[2]));
    }
    Node low = builder.node(op, words);
    return new Int(builder, low, builder.node(Basic.HIGH, low));
  }
}
