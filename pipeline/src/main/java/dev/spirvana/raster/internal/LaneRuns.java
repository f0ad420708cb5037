package dev.spirvana.raster.internal;

import java.util.Arrays;

/** The lanes of a batch as runs, each of which has one value. */
final class LaneRuns {
  /** Runs that are this long on average are worth a call each. */
  private static final int LONG = 48;

  private final int[] values = new int[FragmentLanes.MOST];
  private final int[] ends = new int[FragmentLanes.MOST];
  private int count;

  /** Adds the lanes from the last run's end to before {@code end}, of which there are some. */
  void add(int value, int end) {
    values[count] = value;
    ends[count++] = end;
  }

  /** Like {@link #add}, but there may be no lanes, and a last run with this value takes them. */
  void extend(int value, int end) {
    if (end > total()) {
      count -= count > 0 && values[count - 1] == value ? 1 : 0;
      add(value, end);
    }
  }

  private int total() {
    return count == 0 ? 0 : ends[count - 1];
  }

  int count() {
    return count;
  }

  int value(int run) {
    return values[run];
  }

  int end(int run) {
    return ends[run];
  }

  void clear() {
    count = 0;
  }

  /** Gives each lane its value. A running sum of changes has no branch on a run's length. */
  void expand(int[] lanes) {
    int total = total();
    if (total >= LONG * count) {
      for (int run = 0, start = 0; run < count; start = ends[run++]) {
        Arrays.fill(lanes, start, ends[run], values[run]);
      }
      return;
    }
    Arrays.fill(lanes, 0, total, 0);
    for (int run = 0, start = 0, before = 0;
        run < count;
        before = values[run], start = ends[run++]) {
      lanes[start] = values[run] - before;
    }
    for (int lane = 0, sum = 0; lane < total; lane++) {
      sum += lanes[lane];
      lanes[lane] = sum;
    }
  }
}
