package dev.spirvana.jit.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.jit.internal.graph.Assumption;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Runner;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program with {@link Assumption}s, and a batch that breaks one again without them. The two
 * move up the tiers each by its own work, so a rare batch costs no more than itself.
 */
public final class Speculation implements Executable {
  /** Once more than one batch in so many breaks an assumption, none is tried with them. */
  private static final int TOLERATED = 8;

  /** The broken batches in a row that it takes. */
  private static final int PATIENCE = 32;

  private final Executable assuming;
  private final Supplier<Executable> exacts;
  private volatile @Nullable Executable exact;
  private volatile boolean abandoned;

  /** {@code tiers} makes the program, with assumptions or without. */
  public Speculation(Function<Boolean, Executable> tiers) {
    this.assuming = tiers.apply(true);
    this.exacts = () -> tiers.apply(false);
  }

  private synchronized Executable exact() {
    Executable made = exact;
    if (made == null) {
      made = exacts.get();
      made.expect(Long.MAX_VALUE);
      exact = made;
    }
    return made;
  }

  private Executable usual() {
    return abandoned ? exact() : assuming;
  }

  @Override
  public void expect(long invocations) {
    assuming.expect(invocations);
  }

  @Override
  public Runner newRunner(Batch batch) {
    return new Runner() {
      private final Runner first = assuming.newRunner(batch);
      private @Nullable Runner second;

      // Rises with each broken batch, and falls with each other.
      private int doubt;

      @Override
      public void run(int lanes) {
        if (abandoned || !tryAssuming(lanes)) {
          second = second != null ? second : exact().newRunner(batch);
          second.run(lanes);
        }
      }

      private boolean tryAssuming(int lanes) {
        try {
          first.run(lanes);
          doubt = Math.max(0, doubt - 1);
          return true;
        } catch (Assumption.BrokenException e) {
          doubt += TOLERATED;
          if (doubt > PATIENCE * TOLERATED) {
            abandoned = true;
          }
          return false;
        }
      }
    };
  }

  @Override
  public boolean scattersLoads() {
    return usual().scattersLoads();
  }

  @Override
  public String tier() {
    return usual().tier();
  }

  @Override
  public String explain() {
    return usual().explain();
  }
}
