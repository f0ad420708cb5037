package dev.spirvana.jit.internal.kernel;

import java.lang.invoke.MethodHandles;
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

  private final byte[] bytecode;
  private final int operands;
  private final boolean vectors;
  private final Patient patient;
  private volatile State state;
  private volatile @Nullable Kernel defined;

  /** See {@link Patient#urgent}. */
  Compilation(KernelWriter.Written written, int operands, boolean vectors, boolean urgent) {
    this.patient = new Patient(this, urgent);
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

  byte[] bytecode() {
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

  void advanceTo(State outcome) {
    state = outcome;
  }

  /** Null unless it is {@link State#RUNNING}. It is warmed up for as long as programs ask. */
  public @Nullable Kernel kernel() {
    if (state == State.WARMING) {
      patient.miss();
    }
    if (state != State.RUNNING) {
      return null;
    }
    Kernel ready = defined;
    return ready != null ? ready : define();
  }
}
