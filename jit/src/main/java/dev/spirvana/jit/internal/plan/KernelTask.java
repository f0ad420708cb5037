package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Frame;
import dev.spirvana.jit.internal.kernel.Compilation;
import dev.spirvana.jit.internal.kernel.Kernel;
import dev.spirvana.jit.internal.kernel.KernelCompiler;
import dev.spirvana.jit.internal.kernel.KernelSource;
import dev.spirvana.model.Block;
import dev.spirvana.program.StepCounter;
import org.jspecify.annotations.Nullable;

/**
 * Runs shared loops until its kernel is worth making and has become fast, and from then on the
 * kernel.
 */
final class KernelTask implements Task {
  /** Lanes times operations, each some tenths of a nanosecond in shared loops. */
  private static final long HOT = 4_000_000;

  /** A kernel cannot be interrupted, so it leaves longer loops to the shared ones. */
  private static final int LONGEST_LOOP = 1 << 18;

  private final KernelSource source;
  private final Task fallback;
  private final int[] operands;
  private final @Nullable Block loop;
  private final int stepsPerIteration;
  private final KernelCompiler compiler;
  private volatile @Nullable Compilation compilation;
  private @Nullable Kernel kernel;
  private @Nullable KernelTask whole;
  private long work;

  /** A fused loop has its header, and the steps that each of its iterations counts for. */
  KernelTask(
      KernelSource source,
      Task fallback,
      int[] operands,
      @Nullable Block loop,
      int stepsPerIteration,
      KernelCompiler compiler) {
    this.source = source;
    this.fallback = fallback;
    this.operands = operands;
    this.loop = loop;
    this.stepsPerIteration = stepsPerIteration;
    this.compiler = compiler;
  }

  @Override
  public void run(Frame frame, StepCounter steps) {
    Kernel ready = kernel;
    if (ready == null) {
      ready = poll();
    }
    if (ready != null) {
      int budget =
          loop == null ? 0 : (int) Math.min(LONGEST_LOOP, steps.remaining() / stepsPerIteration);
      int iterations = ready.run(frame, operands, budget);
      if (iterations <= budget) {
        if (loop != null) {
          steps.add((long) iterations * stepsPerIteration, loop);
        }
        return;
      }
    }
    long before = steps.count();
    fallback.run(frame, steps);
    work += (1 + steps.count() - before) * source.nodes().size() * frame.to();
  }

  /** Races between threads only repeat a cached request. */
  private @Nullable Kernel poll() {
    Compilation requested = compilation;
    if (requested == null
        && (work >= HOT || compiler.isEager())
        && (whole == null || whole.isAbandoned())) {
      requested = compiler.request(source);
      compilation = requested;
    }
    kernel = requested == null ? null : requested.kernel();
    return kernel;
  }

  /** Makes no kernel for as long as one that covers more may come. */
  void deferTo(KernelTask larger) {
    whole = larger;
  }

  private boolean isAbandoned() {
    Compilation requested = compilation;
    return requested != null && requested.state() == Compilation.State.ABANDONED;
  }

  KernelSource source() {
    return source;
  }

  /** Null until the task is hot. */
  @Nullable Compilation compilation() {
    return compilation;
  }
}
