package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Step;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Loads;
import dev.spirvana.jit.internal.kernel.LoadPattern;
import dev.spirvana.jit.internal.kernel.LoadPattern.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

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
  private final List<Neighbours> candidates = new ArrayList<>();
  private final List<Counts> ofResources = new ArrayList<>();
  private final int width;
  private final boolean optimistic;

  /** What was decided. It stands, although other threads may still add to the counts. */
  private final Map<Node, Optional<Candidate>> byIndex = new HashMap<>();

  private @Nullable Map<Node, List<Node>> pairs;

  /** A shape for so many lanes, and the lanes that were seen to have it. */
  private static final class Candidate {
    final Shape shape;
    final int lanes;
    long fitting;

    Candidate(Shape shape, int lanes) {
      this.shape = shape;
      this.lanes = lanes;
    }

    void sample(int[] indices, int from, int to) {
      for (int first = from; first < to; first += lanes) {
        int lane = 0;
        while (lane < lanes && allows(indices[first + lane] - indices[first], lane)) {
          lane++;
        }
        fitting += lane == lanes && indices[first] >= 0 ? lanes : 0;
      }
    }

    /** Whether a lane's index fits, given its distance from the first lane's. */
    private boolean allows(int distance, int lane) {
      return shape == Shape.NEAR
          ? distance >= 0 && distance < lanes
          : distance == (shape == Shape.EQUAL ? 0 : lane);
    }
  }

  private final class Counts {
    final List<Candidate> ofOneVector = new ArrayList<>();
    final List<Candidate> ofTwoVectors = new ArrayList<>();
    final Candidate equal = new Candidate(Shape.EQUAL, width);
    long all;

    Counts() {
      ofOneVector.addAll(List.of(new Candidate(Shape.CONSECUTIVE, width), equal));
      for (Candidate narrow : ofOneVector) {
        ofTwoVectors.add(new Candidate(narrow.shape, Math.min(Batch.SUBGROUP, 2 * width)));
      }
      if (width > 1) {
        ofOneVector.add(new Candidate(Shape.NEAR, width));
      }
    }

    void sample(int[] indices, int from, int to) {
      ofOneVector.forEach(candidate -> candidate.sample(indices, from, to));
      ofTwoVectors.forEach(candidate -> candidate.sample(indices, from, to));
      all += to - from;
    }

    double cost(Candidate candidate) {
      return Profile.cost(candidate.shape, (double) candidate.fitting / Math.max(1, all));
    }

    Candidate best() {
      return Collections.min(ofOneVector, Comparator.comparingDouble(this::cost));
    }

    Candidate widened(Candidate narrow) {
      return ofTwoVectors.stream()
          .filter(wide -> wide.shape == narrow.shape)
          .filter(wide -> wide.fitting >= AS_REGULAR * narrow.fitting)
          .findFirst()
          .orElse(narrow);
    }
  }

  /** Runs a step on the first batches, and then now and again. */
  private static final class Sampling implements Step {
    private final Step sample;
    private int runs;

    Sampling(Step sample) {
      this.sample = sample;
    }

    @Override
    public void run(Frame frame) {
      if (runs++ < ALWAYS_SAMPLED || runs % SAMPLING_PERIOD == 0) {
        sample.run(frame);
      }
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

  private static double cost(Shape shape, double fittingShare) {
    int quickCost =
        switch (shape) {
          case CONSECUTIVE -> 2;
          case EQUAL, NEAR -> 8;
          case NEIGHBOURS -> 14;
        };
    return quickCost + MISS_COST * (1 - fittingShare);
  }

  /** A step that watches the operand which holds the values of an index or a mask. */
  Step watch(Node index, int operand) {
    Counts own = counts.computeIfAbsent(index, _ -> new Counts());
    return new Sampling(frame -> own.sample(frame.lanes(operand), frame.from(), frame.to()));
  }

  /** Like {@link #watch(Node, int)}, for a load's index. */
  Step watchLoad(Node load, int index) {
    Step step = watch(load.input(1), index);
    if (load.input(0).isConstant() && load.input(0).immediate() >= Batch.FIRST_DESCRIPTOR) {
      ofResources.add(Objects.requireNonNull(counts.get(load.input(1))));
    }
    return step;
  }

  /** Whether most of the loads from resources that have run had no pattern. */
  public boolean scattersLoads() {
    int balance = 0;
    for (Counts own : ofResources) {
      balance += own.all == 0 ? 0 : own.cost(own.best()) < APART_COST ? -1 : 1;
    }
    return balance > 0;
  }

  Step watch(Neighbours loads) {
    candidates.add(loads);
    return new Sampling(frame -> loads.sample(frame, width));
  }

  /**
   * The share of vectors in which a watched mask had no lane: equal words that are not negative.
   */
  double emptyShare(Node mask) {
    Counts own = counts.get(mask);
    return own == null || own.all == 0 ? 0 : (double) own.equal.fitting / own.all;
  }

  /** Empty if a load is best made apart from kernels. */
  Optional<LoadPattern> pattern(Node load) {
    List<Node> pair = pairs().get(load);
    return pair != null
        ? Optional.of(new LoadPattern(Shape.NEIGHBOURS, width, pair))
        : byIndex
            .computeIfAbsent(load.input(1), this::decide)
            .map(best -> new LoadPattern(best.shape, best.lanes, Loads.place(load)));
  }

  private Map<Node, List<Node>> pairs() {
    if (pairs == null) {
      pairs = new HashMap<>();
      for (Neighbours candidate : candidates) {
        Counts alone = Objects.requireNonNull(counts.get(candidate.loads.get(0).input(1)));
        double cost = cost(Shape.NEIGHBOURS, candidate.fittingShare());
        if (cost < Math.min(APART_COST, alone.cost(alone.best()))
            && candidate.loads.stream().noneMatch(pairs::containsKey)) {
          pairs.put(candidate.loads.get(0), candidate.loads);
          pairs.put(candidate.loads.get(1), candidate.loads);
        }
      }
    }
    return pairs;
  }

  private Optional<Candidate> decide(Node index) {
    Counts own = counts.get(index);
    if (own == null || own.all == 0) {
      return Optional.of(new Candidate(Shape.CONSECUTIVE, Batch.SUBGROUP))
          .filter(any -> optimistic);
    }
    return Optional.of(own.best()).filter(best -> own.cost(best) < APART_COST).map(own::widened);
  }
}
