package dev.spirvana.ir;

/** A truth value in every lane: a word that is 0 or -1. */
public record Bool(Builder builder, Node node) {
  public boolean isConstant(boolean value) {
    return node.isConstant(value ? -1 : 0);
  }

  /** The word: 0 or -1. */
  public Int bits() {
    return builder.word(node);
  }

  public Bool and(Bool other) {
    return bits().and(other.bits()).asBool();
  }

  public Bool or(Bool other) {
    return bits().or(other.bits()).asBool();
  }

  public Bool xor(Bool other) {
    return bits().xor(other.bits()).asBool();
  }

  public Bool not() {
    return bits().not().asBool();
  }

  public Int select(Int yes, Int no) {
    Int low = builder.word(builder.node(Prim.SELECT, node, yes.node(), no.node()));
    return yes.isWide() ? low.withHigh(select(yes.high(), no.high())) : low;
  }

  public Int select(int yes, int no) {
    return select(builder.integer(yes), builder.integer(no));
  }

  public Real select(Real yes, Real no) {
    return select(yes.bits(), no.bits()).asReal();
  }

  public Bool select(Bool yes, Bool no) {
    return select(yes.bits(), no.bits()).asBool();
  }

  /** A bit for each lane of the subgroup. */
  public Int ballot() {
    return builder.word(builder.node(Basic.BALLOT, node));
  }
}
