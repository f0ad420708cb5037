package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Int;
import dev.spirvana.jit.Sweep;
import dev.spirvana.jit.Sweeper;
import java.util.Arrays;

/** The lanes of a batch as runs, each of which has one value. */
final class LaneRuns {
  /** The region of a sweep whose rows are the runs. */
  static final int TABLE = 0;

  /** The region with a word for each lane. */
  static final int LANES = 1;

  /** Runs that are this long on average are worth a call each. */
  private static final int LONG = 96;

  private static final Sweep EXPANSION =
      new Sweep(
          Batch.SUBGROUP,
          row -> {
            Int lane = row.columns(start(row), end(row), row.number().constant(Integer.MAX_VALUE));
            row.store(LANES, lane.constant(0), value(row));
          });

  /** Each run's first lane and its value, and then the end of the last. */
  private final int[] table = new int[2 * FragmentLanes.MOST + 1];

  private final Sweeper sweeper;
  private int count;

  LaneRuns(boolean eager) {
    sweeper = new Sweeper(eager);
    sweeper.setRegion(TABLE, table);
  }

  static Int start(Sweep.Row row) {
    return row.read(TABLE, row.number().times(2));
  }

  static Int value(Sweep.Row row) {
    return row.read(TABLE, row.number().times(2).plus(1));
  }

  static Int end(Sweep.Row row) {
    return row.read(TABLE, row.number().times(2).plus(2));
  }

  /** One that has the {@link #TABLE}. */
  Sweeper sweeper() {
    return sweeper;
  }

  /** Adds the lanes from the last run's end to before {@code end}, of which there are some. */
  void add(int value, int end) {
    table[2 * count + 1] = value;
    table[2 * ++count] = end;
  }

  /** Like {@link #add}, but there may be no lanes, and a last run with this value takes them. */
  void extend(int value, int end) {
    if (end > start(count)) {
      count -= count > 0 && value(count - 1) == value ? 1 : 0;
      add(value, end);
    }
  }

  int count() {
    return count;
  }

  int start(int run) {
    return table[2 * run];
  }

  int value(int run) {
    return table[2 * run + 1];
  }

  boolean areLong() {
    return start(count) >= LONG * count;
  }

  void clear() {
    count = 0;
  }

  /** Gives each lane of an input its value. */
  void expand(int[] lanes) {
    if (areLong()) {
      for (int run = 0; run < count; run++) {
        Arrays.fill(lanes, start(run), start(run + 1), value(run));
      }
      return;
    }
    sweeper.setRegion(LANES, lanes);
    if (sweeper.tryVectors(EXPANSION, 0, count, Integer.MAX_VALUE)) {
      return;
    }
    // A running sum of changes has no branch on a run's length.
    int total = start(count);
    Arrays.fill(lanes, 0, total, 0);
    for (int run = 0, before = 0; run < count; before = value(run++)) {
      lanes[start(run)] = value(run) - before;
    }
    for (int lane = 0, sum = 0; lane < total; lane++) {
      sum += lanes[lane];
      lanes[lane] = sum;
    }
  }
}
