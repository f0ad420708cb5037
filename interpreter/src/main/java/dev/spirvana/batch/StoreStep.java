package dev.spirvana.batch;

import dev.spirvana.ir.Prim;
import java.util.Arrays;

/**
 * Stores a word from each lane in a mask, copying whole runs where it can. All fields are operands.
 */
record StoreStep(int region, int index, int displacement, int mask, int value) implements Step {
  private static final LaneLoop SELECT = LaneLoop.of(Prim.SELECT);

  StoreStep(int[] in) {
    this(in[0], in[1], in[2], in[3], in[4]);
  }

  @Override
  public void run(Frame frame) {
    if (region >= 0 || displacement >= 0) {
      for (int lane = frame.from(); lane < frame.to(); lane++) {
        Region memory = frame.batch().region(frame.get(region, lane));
        scatterSome(frame, memory, frame.get(displacement, lane), lane, lane + 1);
      }
      return;
    }
    Region memory = frame.batch().region(frame.get(region, 0));
    int offset = frame.get(displacement, 0);
    if (index == Frame.LANE_NUMBERS && !memory.shared() && Runs.fits(memory, offset, frame.to())) {
      blend(frame, memory, offset, frame.from(), frame.to());
    } else if (index < 0 && value < 0) {
      memory.set(frame.get(index, 0) + offset, frame.any(mask) ? -1 : 0, frame.get(value, 0));
    } else {
      storeRuns(frame, memory, offset);
    }
  }

  private void storeRuns(Frame frame, Region memory, int offset) {
    int[] indices = frame.lanes(index);
    int[] enabled = frame.lanes(mask);
    int[] flat = null;
    int to = frame.to();
    for (int lane = frame.from(), end; lane < to; lane = end) {
      end = lane;
      if (Runs.mayStart(indices, lane, to, 1)) {
        flat = flat != null ? flat : Runs.flatten(frame, indices);
        end = Runs.end(flat, lane, to);
      }
      int first = indices[lane] + offset;
      boolean run = end - lane >= Runs.SHORTEST && Runs.fits(memory, first, end - lane);
      if (run && !memory.shared()) {
        blend(frame, memory, first - lane, lane, end);
        continue;
      }
      int alike = Runs.end(enabled, lane, run ? end : to);
      if (alike - lane < Runs.SHORTEST) {
        end = Math.min(to, lane + Integer.SIZE);
        scatterSome(frame, memory, offset, lane, end);
      } else if (enabled[lane] == 0) {
        end = alike;
      } else if (run) {
        end = alike;
        System.arraycopy(
            frame.lanes(value), lane, memory.words(), memory.base() + first, end - lane);
      } else {
        end = Math.min(alike, lane + Runs.LONGEST_SCATTERED);
        scatterAll(memory, indices, offset, frame.lanes(value), lane, end);
      }
    }
  }

  private static void scatterAll(
      Region memory, int[] indices, int offset, int[] values, int from, int to) {
    int[] words = memory.words();
    int base = memory.base();
    int length = memory.length();
    if (memory.isWhole()) {
      // This test is the array's own bounds check, so the JVM does not repeat it.
      for (int lane = from; lane < to; lane++) {
        int at = indices[lane] + offset;
        if (at >= 0 && at < words.length) {
          words[at] = values[lane];
        }
      }
      return;
    }
    for (int lane = from; lane < to; lane++) {
      int at = indices[lane] + offset;
      if (at >= 0 && at < length) {
        words[base + at] = values[lane];
      }
    }
  }

  /** For no more lanes than a word has bits. */
  private void scatterSome(Frame frame, Region memory, int offset, int from, int to) {
    int[] indices = frame.lanes(index);
    int[] values = frame.lanes(value);
    // Going through the set bits of a mask avoids a branch that lanes would take at random.
    for (int lanes = CrossLane.bits(frame.lanes(mask), from, to); lanes != 0; lanes &= lanes - 1) {
      int lane = from + Integer.numberOfTrailingZeros(lanes);
      memory.set(indices[lane] + offset, -1, values[lane]);
    }
  }

  /**
   * Stores a run whose lane 0 would be at {@code offset}. It rewrites the words of disabled lanes
   * too, which only this thread can see. Of the work array, it only changes those lanes.
   */
  private void blend(Frame frame, Region memory, int offset, int from, int to) {
    int[] enabled = frame.lanes(mask);
    int[] values = frame.lanes(value);
    int first = memory.base() + offset + from;
    int change = Runs.end(enabled, from, to);
    if (change == to || (enabled[from] != 0 && Runs.end(enabled, change, to) == to)) {
      // Most often, only the last lanes are not in use.
      System.arraycopy(values, from, memory.words(), first, enabled[from] == 0 ? 0 : change - from);
      return;
    }
    int[] row = frame.work();
    System.arraycopy(memory.words(), first, row, from, to - from);
    SELECT.run(row, enabled, values, row, from, to);
    System.arraycopy(row, from, memory.words(), first, to - from);
  }

  /** See {@link dev.spirvana.ir.Basic#CLEAR}. */
  static void clear(Frame frame, int mask, int firstRow, int rows) {
    int[] words = frame.batch().region(Batch.PRIVATE).words();
    int capacity = frame.batch().capacity();
    int[] enabled = frame.lanes(mask);
    for (int lane = frame.from(), end; lane < frame.to(); lane = end) {
      end = Runs.end(enabled, lane, frame.to());
      for (int row = firstRow; enabled[lane] != 0 && row < firstRow + rows; row++) {
        Arrays.fill(words, row * capacity + lane, row * capacity + end, 0);
      }
    }
  }
}
