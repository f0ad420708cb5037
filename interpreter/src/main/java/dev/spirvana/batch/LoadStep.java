package dev.spirvana.batch;

import java.util.Arrays;

/** Loads several words at displacements from one index, copying whole runs where it can. */
public final class LoadStep implements Step {
  private final int region;
  private final int index;
  private final int[] displacements;
  private final int[] results;
  private final boolean uniformPlace;

  /** All arguments are operands; there is a displacement for each result. */
  public LoadStep(int region, int index, int[] displacements, int[] results) {
    this.region = region;
    this.index = index;
    this.displacements = displacements;
    this.results = results;
    boolean uniform = region < 0;
    for (int displacement : displacements) {
      uniform &= displacement < 0;
    }
    this.uniformPlace = uniform;
  }

  @Override
  public void run(Frame frame) {
    if (!uniformPlace) {
      laneByLane(frame);
      return;
    }
    Region memory = frame.batch().region(frame.get(region, 0));
    int[] indices = frame.lanes(index);
    int to = frame.to();
    if (index == Frame.LANE_NUMBERS) {
      copy(frame, memory, indices, frame.from(), to);
      return;
    }
    int[] flat = null;
    int stretch = Runs.SHORTEST;
    for (int lane = frame.from(), end; lane < to; lane = end) {
      if (Runs.mayStart(indices, lane, to, 1)) {
        flat = flat != null ? flat : Runs.flatten(frame, indices);
        end = Runs.end(flat, lane, to);
        copy(frame, memory, indices, lane, end);
        stretch = Runs.SHORTEST;
      } else if (Runs.mayStart(indices, lane, to, 0)) {
        end = Runs.end(indices, lane, to);
        fill(frame, memory, indices[lane], lane, end);
      } else {
        end = Math.min(to, lane + stretch);
        stretch = Runs.LONGEST_SCATTERED;
        scattered(frame, memory, indices, lane, end);
      }
    }
  }

  private void copy(Frame frame, Region memory, int[] indices, int from, int to) {
    for (int i = 0; i < results.length; i++) {
      int displacement = frame.get(displacements[i], 0);
      int first = indices[from] + displacement;
      if (Runs.fits(memory, first, to - from)) {
        System.arraycopy(
            memory.words(), memory.base() + first, frame.lanes(results[i]), from, to - from);
      } else {
        gather(memory, indices, displacement, frame.lanes(results[i]), from, to);
      }
    }
  }

  private void fill(Frame frame, Region memory, int at, int from, int to) {
    for (int i = 0; i < results.length; i++) {
      Arrays.fill(
          frame.lanes(results[i]), from, to, memory.get(at + frame.get(displacements[i], 0)));
    }
  }

  private void scattered(Frame frame, Region memory, int[] indices, int from, int to) {
    int i = 0;
    while (i + 4 <= results.length && gatherFour(frame, memory, indices, i, from, to)) {
      i += 4;
    }
    for (; i < results.length; i++) {
      gather(memory, indices, frame.get(displacements[i], 0), frame.lanes(results[i]), from, to);
    }
  }

  /**
   * Four results in one pass over the indices. Gives up at the first word that is out of bounds.
   */
  private boolean gatherFour(
      Frame frame, Region memory, int[] indices, int first, int from, int to) {
    int a = frame.get(displacements[first], 0);
    int b = frame.get(displacements[first + 1], 0);
    int c = frame.get(displacements[first + 2], 0);
    int d = frame.get(displacements[first + 3], 0);
    int end = Runs.endOfIndices(memory, a, b, c, d);
    int[] words = memory.words();
    int[] ofA = frame.lanes(results[first]);
    int[] ofB = frame.lanes(results[first + 1]);
    int[] ofC = frame.lanes(results[first + 2]);
    int[] ofD = frame.lanes(results[first + 3]);
    for (int lane = from; lane < to; lane++) {
      int at = indices[lane];
      if (at < 0 || at >= end) {
        return false;
      }
      at += memory.base();
      ofA[lane] = words[at + a];
      ofB[lane] = words[at + b];
      ofC[lane] = words[at + c];
      ofD[lane] = words[at + d];
    }
    return true;
  }

  private static void gather(
      Region memory, int[] indices, int displacement, int[] result, int from, int to) {
    int[] words = memory.words();
    int base = memory.base();
    int length = memory.length();
    if (memory.isWhole()) {
      // This test is the array's own bounds check, so the JVM does not repeat it.
      for (int lane = from; lane < to; lane++) {
        int at = indices[lane] + displacement;
        result[lane] = at >= 0 && at < words.length ? words[at] : 0;
      }
    } else {
      for (int lane = from; lane < to; lane++) {
        int at = indices[lane] + displacement;
        result[lane] = at >= 0 && at < length ? words[base + at] : 0;
      }
    }
  }

  private void laneByLane(Frame frame) {
    int[] regions = frame.lanes(region);
    int[] indices = frame.lanes(index);
    for (int i = 0; i < results.length; i++) {
      int[] displacement = frame.lanes(displacements[i]);
      int[] result = frame.lanes(results[i]);
      for (int lane = frame.from(), to = frame.to(); lane < to; lane++) {
        result[lane] = frame.batch().region(regions[lane]).get(indices[lane] + displacement[lane]);
      }
    }
  }
}
