package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Step;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.jit.internal.graph.Expansions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The kernels of one primitive each, which all programs share. The JVM does not vectorise shared
 * loops over floats, so once these are warm a new shader's first frame is several times quicker.
 */
public final class PrimitiveKernels {
  private static final int HOT_RUNS = 1_000;

  /** A JVM in which so many programs have run hot primitives will see more, with other ones. */
  private static final int MANY_PROGRAMS = 12;

  private static final int MANY_HOT = 24;

  private final KernelCompiler compiler;
  private final Map<Variant, KernelSlot> slots = new ConcurrentHashMap<>();
  private int programs;
  private boolean complete;

  /** {@code varying} has a bit for each input that is no scalar. */
  private record Variant(Prim prim, int varying) {
    /** Whether it stands for itself: of two inputs that commute, a scalar comes second. */
    boolean isCanonical() {
      return !prim.commutes() || (varying & 3) != 2;
    }
  }

  PrimitiveKernels(KernelCompiler compiler) {
    this.compiler = compiler;
  }

  private boolean covers(Prim prim) {
    return !compiler.isEager() && compiler.width() > 1 && !Expansions.has(prim);
  }

  /** Its operands are the inputs, and then the result. */
  private KernelSlot slot(Variant variant) {
    return slots.computeIfAbsent(
        variant,
        _ -> {
          Builder builder = new Builder();
          Node[] inputs = new Node[variant.prim.arity()];
          Arrays.setAll(
              inputs,
              i ->
                  (((variant.varying >> i) & 1) != 0 ? builder.input(i) : builder.parameter(i))
                      .node());
          Node node = builder.node(variant.prim, inputs);
          return new KernelSlot(compiler, KernelSource.of(builder, List.of(node), 2));
        });
  }

  /**
   * A step that runs a primitive's kernel once that is fast, and {@code fallback} until then.
   *
   * @param in operands of a {@link dev.spirvana.batch.Frame}
   */
  public Step step(Prim prim, int result, int[] in, Step fallback) {
    if (!covers(prim)) {
      return fallback;
    }
    boolean swaps = prim.commutes() && in[0] < 0 && in[1] >= 0;
    int[] operands = new int[in.length + 1];
    int varying = 0;
    for (int i = 0; i < in.length; i++) {
      int operand = in[swaps && i < 2 ? 1 - i : i];
      operands[i] = operand < 0 ? ~operand : operand;
      varying |= operand < 0 ? 0 : 1 << i;
    }
    operands[in.length] = result;
    KernelSlot slot = slot(new Variant(prim, varying));
    return frame -> {
      Kernel ready = slot.kernelAfter(HOT_RUNS);
      if (ready != null) {
        ready.run(frame, operands, 0);
      } else {
        fallback.run(frame);
      }
    };
  }

  /** Counts a program that runs in shared loops. After many, all the kernels are made ready. */
  public synchronized void countProgram() {
    if (!complete
        && ++programs >= MANY_PROGRAMS
        && slots.values().stream().filter(slot -> slot.kernel() != null).count() >= MANY_HOT) {
      complete = true;
      Thread thread = new Thread(this::requestAll, "spirvana-primitives");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private void requestAll() {
    for (Prim prim : Prim.values()) {
      for (int varying = 1; covers(prim) && varying < 1 << prim.arity(); varying++) {
        Variant variant = new Variant(prim, varying);
        if (variant.isCanonical()) {
          slot(variant).poll(true);
        }
      }
    }
  }
}
