package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Step;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.kernel.LoadPattern;
import dev.spirvana.jit.internal.kernel.LoadPattern.Shape;
import dev.spirvana.jit.internal.kernel.VectorApi;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Samples how each load's indices run from lane to lane, and which vectors each guard skips. Counts
 * may be lost between threads, which does no harm.
 */
public final class Profile {
  private static final int ALWAYS_SAMPLED = 16;
  private static final int SAMPLING_PERIOD = 61;

  /** The instructions for a vector of words: in a step apart, and where a kernel's test fails. */
  private static final int APART_COST = 28;

  private static final int MISS_COST = 120;

  /** Several vectors share a test if it passes nearly as often as that of one. */
  private static final double AS_REGULAR = 0.94;

  private final Map<Node, Counts> counts = new ConcurrentHashMap<>();
  private final Map<Node, Optional<LoadPattern>> decided = new HashMap<>();
  private final int width;
  private final boolean optimistic;

  /** A shape for so many lanes, and the lanes that were seen to have it. */
  private static final class Candidate {
    final LoadPattern pattern;
    long fitting;

    Candidate(Shape shape, int lanes) {
      this.pattern = new LoadPattern(shape, lanes);
    }

    void sample(int[] indices, int from, int to) {
      int lanes = pattern.lanes();
      for (int first = from; first < to; first += lanes) {
        int lane = 0;
        while (lane < lanes
            && pattern.shape().allows(indices[first + lane] - indices[first], lane, lanes)) {
          lane++;
        }
        fitting += lane == lanes && indices[first] >= 0 ? lanes : 0;
      }
    }
  }

  private final class Counts {
    final List<Candidate> ofOneVector = new ArrayList<>();
    final List<Candidate> ofTwoVectors = new ArrayList<>();
    final Candidate equal = new Candidate(Shape.EQUAL, width);
    int runs;
    long all;

    Counts() {
      ofOneVector.addAll(List.of(new Candidate(Shape.CONSECUTIVE, width), equal));
      for (Candidate narrow : ofOneVector) {
        ofTwoVectors.add(
            new Candidate(narrow.pattern.shape(), Math.min(Batch.SUBGROUP, 2 * width)));
      }
      if (width > 1 && VectorApi.PERMUTES) {
        ofOneVector.add(new Candidate(Shape.NEAR, width));
      }
    }

    void sample(int[] indices, int from, int to) {
      ofOneVector.forEach(candidate -> candidate.sample(indices, from, to));
      ofTwoVectors.forEach(candidate -> candidate.sample(indices, from, to));
      all += to - from;
    }

    double cost(Candidate candidate) {
      int quickCost = candidate.pattern.shape() == Shape.CONSECUTIVE ? 2 : 8;
      return quickCost + MISS_COST * (1 - (double) candidate.fitting / all);
    }

    Candidate widened(Candidate narrow) {
      return ofTwoVectors.stream()
          .filter(wide -> wide.pattern.shape() == narrow.pattern.shape())
          .filter(wide -> wide.fitting >= AS_REGULAR * narrow.fitting)
          .findFirst()
          .orElse(narrow);
    }
  }

  /**
   * A profile for vectors of so many lanes.
   *
   * @param optimistic whether a load that has not been seen counts as consecutive
   */
  public Profile(int width, boolean optimistic) {
    this.width = width;
    this.optimistic = optimistic;
  }

  /** A step that watches the operand which holds the values of an index or a mask. */
  Step watch(Node index, int operand) {
    Counts own = counts.computeIfAbsent(index, unused -> new Counts());
    return frame -> {
      if (own.runs++ < ALWAYS_SAMPLED || own.runs % SAMPLING_PERIOD == 0) {
        own.sample(frame.lanes(operand), frame.from(), frame.to());
      }
    };
  }

  /**
   * The share of vectors in which a watched mask had no lane: equal words that are not negative.
   */
  double emptyShare(Node mask) {
    Counts own = counts.get(mask);
    return own == null || own.all == 0 ? 0 : (double) own.equal.fitting / own.all;
  }

  /**
   * Empty if the indices are scattered. The first answer stands, although other threads may still
   * add to the counts.
   */
  Optional<LoadPattern> pattern(Node index) {
    return decided.computeIfAbsent(index, this::decide);
  }

  private Optional<LoadPattern> decide(Node index) {
    Counts own = counts.get(index);
    if (own == null || own.all == 0) {
      return Optional.of(new LoadPattern(Shape.CONSECUTIVE, Batch.SUBGROUP))
          .filter(any -> optimistic);
    }
    return own.ofOneVector.stream()
        .min(Comparator.comparingDouble(own::cost))
        .filter(best -> own.cost(best) < APART_COST)
        .map(best -> own.widened(best).pattern);
  }
}
