package dev.spirvana.jit.internal.kernel;

import java.lang.invoke.MethodHandles;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One generated class, on its way to being fast. All programs with the same code share it. */
public final class Compilation {
  /** How far it has come. */
  public enum State {
    WARMING,
    RUNNING,
    /** The JVM never compiled it well enough, so the shared loops stay. */
    ABANDONED
  }

  private final int attempts;
  private @Nullable IntFunction<KernelWriter.Written> writer;
  private int attempt;
  private byte[] bytecode;
  private final int operands;
  private final boolean vectors;
  private volatile State state;
  private volatile @Nullable Kernel defined;

  /** {@code writer} gives the class for each of so many attempts. */
  Compilation(
      IntFunction<KernelWriter.Written> writer, int attempts, int operands, boolean vectors) {
    KernelWriter.Written written = writer.apply(0);
    this.writer = attempts > 1 ? writer : null;
    this.attempts = attempts;
    this.bytecode = written.bytecode();
    this.state = written.compiles() ? State.WARMING : State.ABANDONED;
    this.operands = operands;
    this.vectors = vectors;
  }

  /** The class is hidden, so it is unloaded with its last user. */
  synchronized Kernel define() {
    Kernel kernel = defined;
    if (kernel == null) {
      try {
        kernel =
            MethodHandles.lookup()
                .defineHiddenClass(bytecode, true)
                .lookupClass()
                .asSubclass(Kernel.class)
                .getDeclaredConstructor()
                .newInstance();
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("cannot define a kernel", e);
      }
      defined = kernel;
    }
    return kernel;
  }

  /**
   * Moves on to another class for the same work, if there is one. Older JVMs box a kernel whose
   * budget for inlining happens to run out within a conversion, and idle calls move that point.
   */
  synchronized boolean tryAgain() {
    if (writer == null || ++attempt == attempts) {
      return false;
    }
    bytecode = writer.apply(attempt).bytecode();
    defined = null;
    return true;
  }

  synchronized byte[] bytecode() {
    return bytecode;
  }

  int operands() {
    return operands;
  }

  public boolean usesVectors() {
    return vectors;
  }

  public State state() {
    return state;
  }

  synchronized void advanceTo(State outcome) {
    writer = outcome == State.WARMING ? writer : null;
    state = outcome;
  }

  /** Null unless it is {@link State#RUNNING}. */
  public @Nullable Kernel kernel() {
    if (state != State.RUNNING) {
      return null;
    }
    Kernel ready = defined;
    return ready != null ? ready : define();
  }
}
