package dev.spirvana.ir;

/**
 * Indivisible updates of memory, in lane order; the result is the old value. Inputs: region, index,
 * displacement, mask, operand, comparator; for 64 bits also the displacement, operand and
 * comparator of the high word.
 */
public enum Atomic implements Operation {
  LOAD,
  EXCHANGE,
  COMPARE_EXCHANGE,
  ADD,
  SMIN,
  SMAX,
  UMIN,
  UMAX,
  AND,
  OR,
  XOR,
  FADD,
  FMIN,
  FMAX,
  /** Replaces the bits that the comparator marks: a store of less than a word. */
  INSERT;

  /** The new value. Narrow values come sign-extended, which keeps their unsigned order too. */
  public long apply(long old, long operand, long comparator, boolean wide) {
    return switch (this) {
      case LOAD -> old;
      case EXCHANGE -> operand;
      case COMPARE_EXCHANGE -> old == comparator ? operand : old;
      case ADD -> old + operand;
      case SMIN -> Math.min(old, operand);
      case SMAX -> Math.max(old, operand);
      case UMIN -> Long.compareUnsigned(old, operand) < 0 ? old : operand;
      case UMAX -> Long.compareUnsigned(old, operand) > 0 ? old : operand;
      case AND -> old & operand;
      case OR -> old | operand;
      case XOR -> old ^ operand;
      case FADD ->
          wide ? Wide.DADD.apply(old, operand, 0) : Prim.FADD.apply((int) old, (int) operand, 0);
      case FMIN ->
          real(operand, wide) < real(old, wide) || Double.isNaN(real(old, wide)) ? operand : old;
      case FMAX ->
          real(operand, wide) > real(old, wide) || Double.isNaN(real(old, wide)) ? operand : old;
      case INSERT -> (old & ~comparator) | (operand & comparator);
    };
  }

  private static double real(long bits, boolean wide) {
    return wide ? Double.longBitsToDouble(bits) : Prim.real((int) bits);
  }

  @Override
  public boolean pure() {
    return false;
  }

  @Override
  public boolean hasEffect() {
    return true;
  }
}
