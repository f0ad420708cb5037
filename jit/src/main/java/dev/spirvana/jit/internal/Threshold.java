package dev.spirvana.jit.internal;

import dev.spirvana.jit.internal.kernel.VectorApi;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Counts a program's batches and their time, to say when its next tier will pay. */
final class Threshold {
  /** Long batches need not be many. */
  private static final int PATIENCE = 10;

  private static final long INTERPRETED_NANOS = 2_000_000;
  private static final int INTERPRETED_BATCHES = 2;
  private static final long PROFILED_NANOS = 20_000_000;
  private static final int PROFILED_BATCHES = 1024;

  private final long dueNanos;
  private final int dueBatches;
  private final long earliest;
  private final AtomicLong nanos = new AtomicLong();
  private final AtomicInteger batches = new AtomicInteger();

  private final AtomicBoolean passed = new AtomicBoolean();

  private Threshold(long dueNanos, int dueBatches, long delayNanos) {
    this.dueNanos = dueNanos;
    this.dueBatches = dueBatches;
    this.earliest = System.nanoTime() + delayNanos;
  }

  static Threshold forSharedLoops() {
    return new Threshold(INTERPRETED_NANOS, INTERPRETED_BATCHES, 0);
  }

  static Threshold forKernels(boolean vectors) {
    return new Threshold(PROFILED_NANOS, PROFILED_BATCHES, vectors ? VectorApi.DELAY_NANOS : 0);
  }

  /**
   * Counts a batch that began at a {@link System#nanoTime}, and says whether it is time. Only one
   * thread is told so, and the others go on in the present tier.
   */
  boolean isPassedAfter(long start) {
    long now = System.nanoTime();
    long spent = nanos.addAndGet(now - start);
    int seen = batches.incrementAndGet();
    return now - earliest >= 0
        && seen > 1
        && spent >= (seen >= dueBatches ? dueNanos : PATIENCE * dueNanos)
        && !passed.getAndSet(true);
  }
}
