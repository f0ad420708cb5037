package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Operation;

/**
 * What a program takes for granted, and tests as it runs. Each stands before the program's first
 * effect, so a batch that breaks one can be run again by a program that assumes nothing. Only code
 * for lanes tests them, so they always count as varying.
 */
public enum Assumption implements Operation {
  /** (float): the same float, which is a number smaller than {@link #LIMIT} in magnitude. */
  SMALL;

  public static final float LIMIT = 0x1p22f;

  /** Ends a batch that has broken an assumption. */
  public static final class BrokenException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private BrokenException() {
      super(null, null, false, false);
    }
  }

  /** Throws unless the floats in a range are all smaller than a limit in magnitude. */
  public static void check(int[] floats, int from, int to, float limit) {
    int room = 0;
    for (int at = from, most = Float.floatToRawIntBits(limit) - 1; at < to; at++) {
      room |= most - (floats[at] & Integer.MAX_VALUE);
    }
    if (room < 0) {
      throw new BrokenException();
    }
  }
}
