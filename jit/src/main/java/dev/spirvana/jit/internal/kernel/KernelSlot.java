package dev.spirvana.jit.internal.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Holds a kernel once it has been asked for and has become fast. Races between threads only repeat
 * a cached request.
 */
public final class KernelSlot {
  private final KernelCompiler compiler;
  private volatile KernelSource source;
  private volatile @Nullable Compilation compilation;
  private @Nullable Kernel kernel;
  private int calls;

  public KernelSlot(KernelCompiler compiler, KernelSource source) {
    this.compiler = compiler;
    this.source = source;
  }

  public KernelSource source() {
    return source;
  }

  /** Null until it has been asked for. */
  public @Nullable Compilation compilation() {
    return compilation;
  }

  /** The kernel, if an earlier {@link #poll} has found it. */
  public @Nullable Kernel kernel() {
    return kernel;
  }

  /**
   * Asks for the kernel if it is {@code wanted}, or for a plainer one if C2 has failed. Gives it
   * once it is fast.
   */
  public @Nullable Kernel poll(boolean wanted) {
    Compilation requested = compilation;
    KernelSource next;
    if (requested == null) {
      next = wanted ? source : null;
    } else {
      next = failed(requested) ? source.plainer() : null;
    }
    if (next != null) {
      requested = compiler.request(next);
      compilation = requested;
      source = next;
    }
    kernel = requested == null ? null : requested.kernel();
    return kernel;
  }

  /** Like {@link #poll}, for a kernel that is wanted once this has been called so often. */
  @Nullable Kernel kernelAfter(int hot) {
    Kernel ready = kernel;
    return ready != null ? ready : poll(compiler.isEager() || ++calls >= hot);
  }

  /** Whether no form of the kernel will ever be fast. */
  public boolean isAbandoned() {
    Compilation requested = compilation;
    return requested != null && failed(requested) && source.plainer() == null;
  }

  private static boolean failed(Compilation compilation) {
    return compilation.state() == Compilation.State.ABANDONED;
  }
}
