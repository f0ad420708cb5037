package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Step;

/** Runs a primitive's kernel once that is fast, and {@code fallback} until then. */
public record PrimitiveStep(
    KernelSlot slot, @SuppressWarnings("ArrayRecordComponent") int[] operands, Step fallback)
    implements Step {
  private static final int HOT_RUNS = 1_000;

  @Override
  public void run(Frame frame) {
    Kernel ready = slot.kernelAfter(HOT_RUNS);
    if (ready != null) {
      ready.run(frame, operands, 0);
    } else {
      fallback.run(frame);
    }
  }
}
