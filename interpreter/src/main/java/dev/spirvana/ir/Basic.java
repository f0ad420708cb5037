package dev.spirvana.ir;

/** The operations that are no arithmetic: sources of values, memory, and exchange between lanes. */
public enum Basic implements Operation {
  /** The immediate. */
  CONSTANT,
  /** The lane's position in its batch. Lanes {@code 32n} to {@code 32n + 31} are a subgroup. */
  LANE,
  /** The array of one word per lane that the immediate numbers. */
  INPUT,
  /** The word for the whole batch that the immediate numbers. */
  PARAMETER,
  /** (wide): the upper word of a {@link Wide} or {@link Atomic} result. */
  HIGH,
  /** (region): its size in bytes. */
  SIZE,
  /** (region, index, displacement): a word that nothing writes during a run; zero out of bounds. */
  READ,
  /** (region, index, displacement): like {@link #READ}, but of a word that may be written. */
  LOAD,
  /** (region, index, displacement, mask, value): dropped out of bounds; the highest lane wins. */
  STORE,
  /** (mask, first row, rows): zeroes rows of lane-private memory. */
  CLEAR,
  /** Orders this thread's accesses for other threads. */
  FENCE,
  /** (value): lane {@code i} of a quad gets lane {@code immediate >> 2 * i & 3} of it. */
  QUAD,
  /** (value, lane): the value in that lane, modulo 32, of the subgroup. */
  SHUFFLE,
  /**
   * (a, b): lanes {@code 2n} and {@code 2n + 1} get the words that a and b have in lane {@code 2n +
   * immediate}. Zipping both results gives a and b back.
   */
  ZIP,
  /** (mask): a bit for each lane of the subgroup. */
  BALLOT;

  @Override
  public boolean pure() {
    return this != LOAD && !hasEffect();
  }

  @Override
  public boolean hasEffect() {
    return this == STORE || this == CLEAR || this == FENCE;
  }
}
