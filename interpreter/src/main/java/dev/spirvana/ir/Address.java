package dev.spirvana.ir;

/**
 * The place of a word: {@code index + displacement} in a region. Accesses that differ only in a
 * displacement which is the same in all lanes share their analysis, so use {@link #plus} for the
 * fields of a record or the planes of an image.
 *
 * @param displacement never negative
 * @param mutable whether the word may be written during a run
 */
public record Address(Int region, Int index, Int displacement, boolean mutable) {
  public Address plus(int words) {
    return plus(index.constant(words));
  }

  public Address plus(Int words) {
    return new Address(region, index, displacement.plus(words), mutable);
  }

  /** Promises that nothing writes the word during a run, so that reads may be moved and shared. */
  public Address immutable() {
    return new Address(region, index, displacement, false);
  }

  /** This address where {@code valid} holds, and one out of bounds elsewhere. */
  public Address onlyIf(Bool valid) {
    return new Address(
        region, valid.select(index, index.constant(Builder.NOWHERE)), displacement, mutable);
  }

  public Int load() {
    return access(mutable ? Basic.LOAD : Basic.READ);
  }

  public void store(Bool mask, Int value) {
    if (!mask.isConstant(false)) {
      access(Basic.STORE, mask.node(), value.node());
    }
  }

  /** Updates a word and gives its old value. */
  public Int update(Atomic op, Bool mask, Int operand, Int comparator) {
    return access(op, mask.node(), operand.node(), comparator.node());
  }

  /** Updates a 64-bit value whose upper word lies {@code toHigh} words further on. */
  public Int updateWide(Atomic op, Bool mask, Int operand, Int comparator, Int toHigh) {
    Int low =
        access(
            op,
            mask.node(),
            operand.node(),
            comparator.node(),
            displacement.plus(toHigh).node(),
            operand.high().node(),
            comparator.high().node());
    return low.withHigh(low.builder().word(low.builder().node(Basic.HIGH, low.node())));
  }

  private Int access(Operation op, Node... more) {
    Node[] inputs = new Node[3 + more.length];
    inputs[0] = region.node();
    inputs[1] = index.node();
    inputs[2] = displacement.node();
    System.arraycopy(more, 0, inputs, 3, more.length);
    return index.builder().word(index.builder().node(op, inputs));
  }
}
