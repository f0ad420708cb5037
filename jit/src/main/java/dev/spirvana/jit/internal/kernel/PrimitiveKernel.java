package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Step;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import java.util.Arrays;
import java.util.List;

/**
 * A kernel of one primitive, which all programs share. The JVM does not vectorise shared loops over
 * floats, so once these are warm a new shader's first frame is several times quicker.
 */
public final class PrimitiveKernel {
  private static final int HOT_RUNS = 1_000;

  private final KernelSlot slot;

  /** Its operands are the inputs, each varying or not, and then the result. */
  PrimitiveKernel(KernelCompiler compiler, Prim prim, List<Boolean> varying) {
    Builder builder = new Builder();
    Node[] inputs = new Node[prim.arity()];
    Arrays.setAll(inputs, i -> (varying.get(i) ? builder.input(i) : builder.parameter(i)).node());
    Node node = builder.node(prim, inputs);
    this.slot = new KernelSlot(compiler, KernelSource.of(builder, List.of(node), 2));
  }

  /** A step that runs the kernel once it is fast, and {@code fallback} until then. */
  public Step step(int[] operands, Step fallback) {
    return frame -> {
      Kernel ready = slot.kernelAfter(HOT_RUNS);
      if (ready != null) {
        ready.run(frame, operands, 0);
      } else {
        fallback.run(frame);
      }
    };
  }
}
