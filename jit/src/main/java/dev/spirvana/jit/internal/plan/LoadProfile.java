package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Step;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.kernel.LoadPattern;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Samples how each load's indices run from lane to lane. Counts may be lost between threads, which
 * does no harm.
 */
public final class LoadProfile {
  private static final int ALWAYS_SAMPLED = 16;
  private static final int SAMPLING_PERIOD = 13;
  private static final double REGULAR = 0.8;

  /** Several vectors share a test if it passes nearly as often as that of one. */
  private static final double AS_REGULAR = 0.94;

  private final Map<Node, Counts> counts = new ConcurrentHashMap<>();
  private final int width;
  private final boolean optimistic;

  private static final class Counts {
    int runs;
    long all;

    /** By slope and by the size of a group, the lanes that lay in a group with that slope. */
    final long[][] regular = new long[2][Batch.SUBGROUP + 1];
  }

  /**
   * A profile for vectors of so many lanes.
   *
   * @param optimistic whether a load that has not been seen counts as consecutive
   */
  public LoadProfile(int width, boolean optimistic) {
    this.width = width;
    this.optimistic = optimistic;
  }

  /** A step that watches the operand which holds an index node's values. */
  Step watch(Node index, int operand) {
    Counts own = counts.computeIfAbsent(index, unused -> new Counts());
    return frame -> {
      if (own.runs++ < ALWAYS_SAMPLED || own.runs % SAMPLING_PERIOD == 0) {
        sample(own, frame.lanes(operand), frame.to());
      }
    };
  }

  private void sample(Counts own, int[] indices, int lanes) {
    for (int slope = 0; slope < 2; slope++) {
      for (int lane = 0, run = 0; lane < lanes; lane++) {
        boolean continues = lane > 0 && indices[lane] == indices[lane - 1] + slope;
        run = indices[lane] < 0 ? 0 : continues ? run + 1 : 1;
        for (int size = width;
            size <= run && size <= Batch.SUBGROUP && ((lane + 1) & (size - 1)) == 0;
            size *= 2) {
          own.regular[slope][size] += size;
        }
      }
    }
    own.all += lanes;
  }

  /** Empty if the indices are scattered. */
  Optional<LoadPattern> pattern(Node index) {
    Counts own = counts.get(index);
    if (own == null || own.all == 0) {
      return optimistic ? Optional.of(new LoadPattern(1, Batch.SUBGROUP)) : Optional.empty();
    }
    for (int slope = 1; slope >= 0; slope--) {
      long[] regular = own.regular[slope];
      if (regular[width] >= REGULAR * own.all) {
        int lanes = width;
        while (lanes < Batch.SUBGROUP && regular[2 * lanes] >= AS_REGULAR * regular[width]) {
          lanes *= 2;
        }
        return Optional.of(new LoadPattern(slope, lanes));
      }
    }
    return Optional.empty();
  }
}
