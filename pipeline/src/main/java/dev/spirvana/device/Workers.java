package dev.spirvana.device;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Threads that start on demand, end when idle and never keep a JVM alive. */
final class Workers {
  /** About what it costs to put a thread to sleep and wake it again. */
  private static final long SPIN_NANOS = 150_000;

  private static final Executor POOL =
      Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "spirvana-worker");
        thread.setDaemon(true);
        return thread;
      });

  /** The letter boxes of threads that have just ended a task, and are still awake. */
  private static final Deque<AtomicReference<@Nullable Runnable>> AWAKE =
      new ConcurrentLinkedDeque<>();

  private Workers() {}

  static void execute(Runnable task) {
    AtomicReference<@Nullable Runnable> box = AWAKE.poll();
    if (box == null || !box.compareAndSet(null, task)) {
      POOL.execute(() -> work(task));
    }
  }

  /** A draw is several jobs in quick succession, so a thread looks out for the next one. */
  private static void work(Runnable first) {
    for (Runnable task = first; task != null; ) {
      task.run();
      AtomicReference<@Nullable Runnable> box = new AtomicReference<>();
      AWAKE.push(box);
      spinWhile(() -> box.get() == null);
      AWAKE.remove(box);
      // What is left in the box turns away a task that comes too late.
      task = box.getAndSet(first);
    }
  }

  /** Waits without sleeping, but only for a moment. */
  static void spinWhile(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (condition.getAsBoolean() && System.nanoTime() - start < SPIN_NANOS) {
      Thread.onSpinWait();
    }
  }
}
