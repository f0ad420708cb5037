package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Step;
import dev.spirvana.ir.Prim;
import dev.spirvana.jit.internal.graph.Expansions;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The kernels of one primitive each, which all programs share. The JVM does not vectorise shared
 * loops over floats, so once these are warm a new shader's first frame is several times quicker.
 */
public final class PrimitiveKernels {
  /** A JVM in which so many programs have run hot primitives will see more, with other ones. */
  private static final int MANY_PROGRAMS = 12;

  private static final int MANY_HOT = 24;

  private final KernelCompiler compiler;
  private final Map<Variant, KernelSlot> slots = new ConcurrentHashMap<>();
  private int programs;
  private boolean complete;

  /** {@code varying} has a bit for each input that is no scalar. */
  private record Variant(Prim prim, int varying) {
    boolean varies(int input) {
      return ((varying >> input) & 1) != 0;
    }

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
        _ ->
            new KernelSlot(
                compiler, KernelSource.of(variant.prim, variant.prim.arity(), variant::varies, 2)));
  }

  /**
   * A {@link PrimitiveStep}, or {@code fallback} if the primitive has no kernel.
   *
   * @param in operands of a {@link Frame}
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
      operands[i] = Frame.number(operand);
      varying |= operand < 0 ? 0 : 1 << i;
    }
    operands[in.length] = result;
    return new PrimitiveStep(slot(new Variant(prim, varying)), operands, fallback);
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
