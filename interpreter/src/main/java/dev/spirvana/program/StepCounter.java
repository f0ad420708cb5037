package dev.spirvana.program;

import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.model.Block;
import dev.spirvana.model.ShaderModule;

/**
 * Counts a batch's loop iterations, to stop a shader that never ends or whose thread is
 * interrupted.
 */
public final class StepCounter {
  private static final int BETWEEN_POLLS = 1024;

  private final ShaderModule module;
  private final long limit;
  private long count;
  private long nextPoll;

  public StepCounter(ShaderModule module) {
    this.module = module;
    this.limit = module.limits().loopIterations();
    reset(0);
  }

  public long count() {
    return count;
  }

  public void reset(long iterations) {
    count = iterations;
    nextPoll = Math.min(limit, count + BETWEEN_POLLS);
  }

  /** How many more iterations may run before {@link #add} must hear of them. */
  public long remaining() {
    return limit - count;
  }

  /** Counts iterations of the loop with this header. */
  public void add(long iterations, Block loop) {
    count += iterations;
    if (count > nextPoll) {
      poll(loop);
    }
  }

  private void poll(Block loop) {
    if (count > limit) {
      throw new ShaderFaultException(
          ShaderFaultException.Kind.STEP_LIMIT,
          module.place(loop.terminator())
              + ": stopped in this loop at the limit of "
              + limit
              + " iterations. If the shader does end, raise the limit.");
    }
    if (Thread.currentThread().isInterrupted()) {
      throw ShaderFaultException.cancelled();
    }
    reset(count);
  }
}
