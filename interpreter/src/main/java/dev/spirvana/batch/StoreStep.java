package dev.spirvana.batch;

import dev.spirvana.ir.Prim;
import java.util.Arrays;

/**
 * Stores a word from each lane in a mask, copying whole runs where it can. All fields are operands.
 */
record StoreStep(int region, int index, int displacement, int mask, int value) implements Step {
  private static final LaneLoop SELECT = LaneLoop.of(Prim.SELECT);
  private static final int SCATTERED = Integer.SIZE;

  StoreStep(int[] in) {
    this(in[0], in[1], in[2], in[3], in[4]);
  }

  @Override
  public void run(Frame frame) {
    if (region >= 0 || displacement >= 0) {
      for (int lane = frame.from(); lane < frame.to(); lane++) {
        Region memory = frame.batch().region(frame.get(region, lane));
        scatter(frame, memory, frame.get(displacement, lane), lane, lane + 1);
      }
      return;
    }
    Region memory = frame.batch().region(frame.get(region, 0));
    int offset = frame.get(displacement, 0);
    if (index == Frame.LANE_NUMBERS && !memory.shared() && Runs.fits(memory, offset, frame.to())) {
      blend(frame, memory, offset, frame.lanes(mask), frame.lanes(value));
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
      if (Runs.mayStart(indices, lane, to, 1)
          && enabled[lane] == enabled[lane + Runs.SHORTEST - 1]) {
        flat = flat != null ? flat : Runs.flatten(frame, indices);
        end = Runs.end(enabled, lane, Runs.end(flat, lane, to));
      }
      int first = indices[lane] + offset;
      if (end - lane < Runs.SHORTEST || !Runs.fits(memory, first, end - lane)) {
        end = Math.min(to, lane + SCATTERED);
        scatter(frame, memory, offset, lane, end);
      } else if (enabled[lane] != 0) {
        System.arraycopy(
            frame.lanes(value), lane, memory.words(), memory.base() + first, end - lane);
      }
    }
  }

  private void scatter(Frame frame, Region memory, int offset, int from, int to) {
    int[] indices = frame.lanes(index);
    int[] enabled = frame.lanes(mask);
    int[] values = frame.lanes(value);
    int[] words = memory.words();
    int base = memory.base();
    int length = memory.length();
    // Going through the set bits of a mask avoids a branch that lanes would take at random.
    int lanes = 0;
    for (int lane = from; lane < to; lane++) {
      lanes |= enabled[lane] & (1 << (lane - from));
    }
    for (; lanes != 0; lanes &= lanes - 1) {
      int lane = from + Integer.numberOfTrailingZeros(lanes);
      int at = indices[lane] + offset;
      if (at >= 0 && at < length) {
        words[base + at] = values[lane];
      }
    }
  }

  /** Rewrites the words of disabled lanes too, which only this thread can see. */
  private static void blend(Frame frame, Region memory, int offset, int[] enabled, int[] values) {
    int from = frame.from();
    int count = frame.to() - from;
    int first = memory.base() + offset + from;
    int change = Runs.end(enabled, from, frame.to());
    if (enabled[from] != 0
        && (change == frame.to() || Runs.end(enabled, change, frame.to()) == frame.to())) {
      // Most often, only the last few lanes are not in use.
      System.arraycopy(values, from, memory.words(), first, change - from);
      return;
    }
    int[] row = frame.work();
    System.arraycopy(memory.words(), first, row, from, count);
    SELECT.run(row, enabled, values, row, from, frame.to());
    System.arraycopy(row, from, memory.words(), first, count);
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
