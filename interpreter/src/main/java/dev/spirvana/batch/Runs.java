package dev.spirvana.batch;

import dev.spirvana.ir.Prim;
import java.util.Arrays;

/** Finds runs of lanes that a memory access can treat as one. */
public final class Runs {
  /** Shorter runs are quicker lane by lane. */
  static final int SHORTEST = 24;

  /** After so many scattered lanes, an access looks for a run again. */
  static final int LONGEST_SCATTERED = 256;

  private static final LaneLoop SUBTRACT = LaneLoop.of(Prim.ISUB);

  private Runs() {}

  /** Where the run of equal values that starts at {@code from} ends. */
  public static int end(int[] values, int from, int to) {
    int change = Arrays.mismatch(values, from, to - 1, values, from + 1, to);
    return change < 0 ? to : from + change + 1;
  }

  /** Whether a truth value holds in any of some lanes. */
  public static boolean any(int[] mask, int from, int to) {
    return mask[from] != 0 || end(mask, from, to) < to;
  }

  /** A cheap guess at whether the indices from {@code lane} on rise by {@code slope} a lane. */
  public static boolean mayStart(int[] index, int lane, int to, int slope) {
    int last = lane + SHORTEST - 1;
    return last < to
        && index[last] == index[lane] + slope * (SHORTEST - 1)
        && index[lane + 1] == index[lane] + slope;
  }

  /** Values in the frame's work array that are equal where {@code index} is consecutive. */
  static int[] flatten(Frame frame, int[] index) {
    int[] flat = frame.work();
    SUBTRACT.run(flat, index, frame.lanes(Frame.LANE_NUMBERS), index, frame.from(), frame.to());
    return flat;
  }

  /** The first index at which a word at one of four displacements is out of bounds. */
  static int endOfIndices(Region region, int a, int b, int c, int d) {
    return (a | b | c | d) < 0 ? 0 : region.length() - Math.max(Math.max(a, b), Math.max(c, d));
  }

  /** Whether {@code count} words from {@code first} on are in bounds. */
  static boolean fits(Region region, int first, int count) {
    return first >= 0 && first <= region.length() - count;
  }
}
