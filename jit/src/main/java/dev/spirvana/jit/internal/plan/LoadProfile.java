package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Step;
import dev.spirvana.ir.Node;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Samples how each load's indices run from lane to lane. Counts may be lost between threads, which
 * does no harm.
 */
public final class LoadProfile {
  private static final int ALWAYS_SAMPLED = 16;
  private static final int SAMPLING_PERIOD = 13;
  private static final double REGULAR = 0.8;

  private final Map<Node, Counts> counts = new ConcurrentHashMap<>();
  private final int width;
  private final boolean optimistic;

  private static final class Counts {
    int runs;
    int consecutive;
    int equal;
    int all;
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
    for (int first = 0; first < lanes; first += width) {
      boolean consecutive = indices[first] >= 0;
      boolean equal = consecutive;
      for (int i = 1; i < width; i++) {
        consecutive &= indices[first + i] == indices[first] + i;
        equal &= indices[first + i] == indices[first];
      }
      own.consecutive += consecutive ? 1 : 0;
      own.equal += equal ? 1 : 0;
      own.all++;
    }
  }

  /**
   * By how much an index nearly always rises from lane to lane within a vector: 1 or 0. Empty if it
   * is scattered.
   */
  OptionalInt slope(Node index) {
    Counts own = counts.get(index);
    if (own == null || own.all == 0) {
      return optimistic ? OptionalInt.of(1) : OptionalInt.empty();
    }
    return own.consecutive >= REGULAR * own.all
        ? OptionalInt.of(1)
        : own.equal >= REGULAR * own.all ? OptionalInt.of(0) : OptionalInt.empty();
  }
}
