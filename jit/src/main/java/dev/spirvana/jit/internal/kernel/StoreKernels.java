package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Step;
import dev.spirvana.ir.Basic;
import dev.spirvana.semantics.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The kernels of one store each, which all programs share. They take the vectors whose indices are
 * consecutive, such as a workgroup's rows in an image, which are too short for a call to copy.
 */
public final class StoreKernels {
  private static final int HOT_RUNS = 20_000;

  /** The positions of a store's inputs. */
  private static final int REGION = 0;

  private static final int INDEX = 1;
  private static final int DISPLACEMENT = 2;
  private static final int MASK = 3;
  private static final int VALUE = 4;

  private final KernelCompiler compiler;

  /** By whether each input is a register. */
  private final Map<List<Boolean>, KernelSlot> slots = new ConcurrentHashMap<>();

  StoreKernels(KernelCompiler compiler) {
    this.compiler = compiler;
  }

  private KernelSlot slot(List<Boolean> varying) {
    return new KernelSlot(compiler, KernelSource.of(Basic.STORE, varying.size(), varying::get, 1));
  }

  /**
   * A step that leaves to {@code fallback} what its kernel cannot store.
   *
   * @param in operands of a {@link Frame}
   */
  public Step step(int[] in, Step fallback) {
    boolean suits = in[REGION] < 0 && in[DISPLACEMENT] < 0 && in[INDEX] >= 0;
    if (compiler.width() == 1 || !suits || in[INDEX] == Frame.LANE_NUMBERS) {
      return fallback;
    }
    KernelSlot slot = slots.computeIfAbsent(Words.generate(VALUE + 1, i -> in[i] >= 0), this::slot);
    int[] operands = Arrays.stream(in).map(Frame::number).toArray();
    int mask = in[MASK];
    return frame -> {
      Kernel ready = slot.kernelAfter(HOT_RUNS);
      if (ready == null) {
        fallback.run(frame);
      } else if (mask >= 0 || frame.any(mask)) {
        run(ready, frame, operands, fallback);
      }
    };
  }

  /** The lanes stay in order. Where the kernel gets nowhere, the fallback has all the rest. */
  private static void run(Kernel kernel, Frame frame, int[] operands, Step fallback) {
    int from = frame.from();
    int to = frame.to();
    for (int next = from, missed; next < to && (missed = kernel.run(frame, operands, 0)) > 0; ) {
      int first = (missed - 1) & -Batch.SUBGROUP;
      next = first == next ? to : first + Batch.SUBGROUP;
      frame.confine(first, next);
      fallback.run(frame);
      frame.confine(next, to);
    }
    frame.confine(from, to);
  }
}
