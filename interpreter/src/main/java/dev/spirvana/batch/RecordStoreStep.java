package dev.spirvana.batch;

import java.util.Arrays;
import java.util.List;

/**
 * Stores four words at displacements from one index, as the fields of a record, in one pass over
 * the lanes.
 */
public final class RecordStoreStep implements Step {
  /** The number of stores that it replaces. */
  public static final int WORDS = 4;

  private final StoreStep[] stores = new StoreStep[WORDS];

  private final Step[] singly;
  private final int shortestRun;

  /**
   * The operands of each store. They share all but a scalar displacement and the value; the region
   * is a scalar.
   *
   * @param singly steps for the same stores, which take consecutive indices
   * @param width the lanes that those steps store at once
   */
  public RecordStoreStep(List<int[]> operands, List<Step> singly, int width) {
    Arrays.setAll(stores, i -> new StoreStep(operands.get(i)));
    this.singly = singly.toArray(new Step[0]);
    this.shortestRun = width > 1 ? width : Runs.SHORTEST;
  }

  @Override
  public void run(Frame frame) {
    int[] indices = frame.lanes(stores[0].index());
    int first = frame.from();
    if (indices[first + shortestRun - 1] == indices[first] + shortestRun - 1
        || !scatter(frame, indices)) {
      for (Step store : singly) {
        store.run(frame);
      }
    }
  }

  /** Gives up at the first word that is out of bounds; storing the others again does no harm. */
  private boolean scatter(Frame frame, int[] indices) {
    Region memory = frame.batch().region(frame.get(stores[0].region(), 0));
    int a = frame.get(stores[0].displacement(), 0);
    int b = frame.get(stores[1].displacement(), 0);
    int c = frame.get(stores[2].displacement(), 0);
    int d = frame.get(stores[3].displacement(), 0);
    int end = Runs.endOfIndices(memory, a, b, c, d);
    int[] words = memory.words();
    int[] enabled = frame.lanes(stores[0].mask());
    int[] ofA = frame.lanes(stores[0].value());
    int[] ofB = frame.lanes(stores[1].value());
    int[] ofC = frame.lanes(stores[2].value());
    int[] ofD = frame.lanes(stores[3].value());
    for (int lane = frame.from(), to = frame.to(); lane < to; lane++) {
      int at = indices[lane];
      if (enabled[lane] != 0) {
        if (at < 0 || at >= end) {
          return false;
        }
        at += memory.base();
        words[at + a] = ofA[lane];
        words[at + b] = ofB[lane];
        words[at + c] = ofC[lane];
        words[at + d] = ofD[lane];
      }
    }
    return true;
  }
}
