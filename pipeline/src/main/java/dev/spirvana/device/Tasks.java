package dev.spirvana.device;

import dev.spirvana.error.ShaderFaultException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands out the numbers of a parallel job's tasks, in order. */
public final class Tasks {
  private final long count;
  private final Consumer<Tasks> worker;
  private final AtomicLong next = new AtomicLong();
  private final List<Thread> helping = new ArrayList<>();
  private volatile @Nullable Throwable failure;
  private volatile boolean helped;
  private boolean closed;

  Tasks(long count, Consumer<Tasks> worker) {
    this.count = count;
    this.worker = worker;
  }

  /** A task that no thread has taken, or -1 if there is none or the job has failed. */
  public long next() {
    if (Thread.currentThread().isInterrupted()) {
      fail(ShaderFaultException.cancelled());
    }
    long task = next.getAndIncrement();
    return task < count && failure == null ? task : -1;
  }

  void run(int helpers, Executor executor) {
    for (int i = 0; i < helpers; i++) {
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
