package dev.spirvana.check;

import dev.spirvana.batch.Batch;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.program.Engine;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Program;
import dev.spirvana.program.Runner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The interpreter, with a {@link Checker} on every batch. It gives the same bits as any engine. */
public final class CheckedEngine implements Engine {
  private final Consumer<Fault> listener;
  private final @Nullable Coverage coverage;

  /** Stops at the first fault, with a {@link dev.spirvana.error.ShaderFaultException}. */
  public CheckedEngine() {
    this(fault -> {
      throw fault.toException();
    });
  }

  /** Tells a listener, on any thread, of each invocation's first fault, and runs on. */
  public CheckedEngine(Consumer<Fault> listener) {
    this(listener, null);
  }

  private CheckedEngine(Consumer<Fault> listener, @Nullable Coverage coverage) {
    this.listener = listener;
    this.coverage = coverage;
  }

  /** An engine that also counts the lines and branches that run. */
  public CheckedEngine counting(Coverage coverage) {
    return new CheckedEngine(listener, coverage);
  }

  @Override
  public Executable prepare(Program program) {
    Coverage.Counters counters =
        coverage == null ? null : coverage.counters(program.entry().module());
    return new Executable() {
      @Override
      public Runner newRunner(Batch batch) {
        Machine machine = new Machine(program, batch, true);
        Checker checker = new Checker(machine, listener);
        machine.observe(counters == null ? checker : counters.before(checker, machine));
        return machine;
      }

      @Override
      public String tier() {
        return "checked interpreter";
      }
    };
  }
}
