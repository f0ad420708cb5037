package dev.spirvana.batch;

/** Applies one 64-bit primitive to a frame's lanes. */
abstract class WideLoop {
  /**
   * The operands {@code in} are the low and high word of each input; the result takes two
   * registers.
   */
  abstract void run(Frame frame, int result, int[] in);

  /** See {@link Paired}. */
  abstract void runPaired(Frame frame, int result, int[] in);
}
