package dev.spirvana.device;

import dev.spirvana.error.ShaderFaultException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands out the numbers of a parallel job's tasks, in order. */
public final class Tasks {
  private final long count;
  private final Consumer<Tasks> worker;
  private final Executor executor;
  private final BooleanSupplier crowded;
  private final Thread caller = Thread.currentThread();

  /** Whether one helper stays away, because the cores are crowded. */
  private final AtomicBoolean spared = new AtomicBoolean();

  private final AtomicLong next = new AtomicLong();
  private final List<Thread> helping = new ArrayList<>();
  private volatile @Nullable Throwable failure;
  private volatile boolean helped;
  private boolean closed;

  /** For as long as {@code crowded} holds, the job does with one helper less. */
  Tasks(long count, Consumer<Tasks> worker, Executor executor, BooleanSupplier crowded) {
    this.executor = executor;
    this.crowded = crowded;
    this.count = count;
    this.worker = worker;
  }

  /** A task that no thread has taken, or -1 if there is none for this one or the job has failed. */
  public long next() {
    if (Thread.currentThread().isInterrupted()) {
      fail(ShaderFaultException.cancelled());
    }
    if (!Thread.currentThread().equals(caller)) {
      if (crowded.getAsBoolean() && !spared.getAndSet(true)) {
        return -1;
      }
    } else if (spared.get() && !crowded.getAsBoolean()) {
      spared.set(false);
      executor.execute(this::help);
    }
    long task = next.getAndIncrement();
    return task < count && failure == null ? task : -1;
  }

  void run(int helpers) {
    spared.set(helpers > 0 && crowded.getAsBoolean());
    for (int i = spared.get() ? 1 : 0; i < helpers; i++) {
      executor.execute(this::help);
    }
    work();
    if (helpers > 0) {
      Workers.spinWhile(() -> helped);
      awaitHelpers();
    }
    Throwable thrown = failure;
    if (thrown instanceof Error error) {
      throw error;
    } else if (thrown != null) {
      throw (RuntimeException) thrown;
    }
  }

  private void work() {
    try {
      worker.accept(this);
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  /**
   * A helper that the executor starts late finds the job closed, so nobody waits for a busy
   * executor.
   */
  private void help() {
    synchronized (this) {
      if (closed) {
        return;
      }
      helping.add(Thread.currentThread());
      helped = true;
    }
    work();
    synchronized (this) {
      helping.remove(Thread.currentThread());
      helped = !helping.isEmpty();
      Thread.interrupted(); // An interrupt from fail() must not reach the executor's next task.
      notifyAll();
    }
  }

  private synchronized void fail(Throwable thrown) {
    if (failure == null) {
      failure = thrown;
      helping.forEach(Thread::interrupt);
    }
  }

  private synchronized void awaitHelpers() {
    closed = true;
    boolean interrupted = false;
    while (!helping.isEmpty()) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
        fail(ShaderFaultException.cancelled());
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
