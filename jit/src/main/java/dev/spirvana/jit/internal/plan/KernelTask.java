package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Frame;
import dev.spirvana.jit.internal.graph.Assumption;
import dev.spirvana.jit.internal.kernel.Kernel;
import dev.spirvana.jit.internal.kernel.KernelSlot;
import dev.spirvana.model.Block;
import dev.spirvana.program.StepCounter;
import org.jspecify.annotations.Nullable;

/**
 * Runs shared loops until its kernel is worth making and has become fast, and from then on the
 * kernel.
 */
final class KernelTask implements Task {
  /** Lanes times operations, each some tenths of a nanosecond in shared loops. */
  private static final long HOT = 5_000_000;

  /** To call a shared loop costs as much as so many lanes. */
  private static final int CALL_LANES = 128;

  /** A kernel cannot be interrupted, so it leaves longer loops to the shared ones. */
  private static final int LONGEST_LOOP = 1 << 18;

  private final KernelSlot slot;
  private final Task fallback;
  private final int[] operands;
  private final @Nullable Block loop;
  private final int stepsPerIteration;
  private final boolean eager;
  private final boolean assumes;
  private @Nullable KernelTask whole;
  private long work;

  /** A fused loop has its header, and the steps that each of its iterations counts for. */
  KernelTask(
      KernelSlot slot,
      Task fallback,
      int[] operands,
      @Nullable Block loop,
      int stepsPerIteration,
      boolean eager) {
    this.slot = slot;
    this.fallback = fallback;
    this.operands = operands;
    this.loop = loop;
    this.stepsPerIteration = stepsPerIteration;
    this.eager = eager;
    this.assumes = slot.source().nodes().stream().anyMatch(node -> node.is(Assumption.SMALL));
  }

  @Override
  public void run(Frame frame, StepCounter steps) {
    Kernel ready = slot.kernel();
    if (ready == null) {
      ready = slot.poll((work >= HOT || eager) && (whole == null || whole.slot.isAbandoned()));
    }
    if (ready != null) {
      int budget =
          loop == null ? 0 : (int) Math.min(LONGEST_LOOP, steps.remaining() / stepsPerIteration);
      int iterations =
          assumes ? ready.runAssuming(frame, operands, budget) : ready.run(frame, operands, budget);
      if (iterations <= budget) {
        if (loop != null) {
          steps.add((long) iterations * stepsPerIteration, loop);
        }
        return;
      }
    }
    long before = steps.count();
    fallback.run(frame, steps);
    work +=
        (1 + steps.count() - before)
            * slot.source().nodes().size()
            * (CALL_LANES + frame.to() - frame.from());
  }

  /** Makes no kernel for as long as one that covers more may come. */
  void deferTo(KernelTask larger) {
    whole = larger;
  }

  KernelSlot slot() {
    return slot;
  }
}
