package dev.spirvana.interpreter;

import dev.spirvana.batch.Batch;
import dev.spirvana.program.Engine;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Program;
import dev.spirvana.program.Runner;

/** The engine that runs programs on {@link Machine}s. */
public final class Interpreter implements Engine {
  @Override
  public Executable prepare(Program program) {
    return new Executable() {
      @Override
      public Runner newRunner(Batch batch) {
        return new Machine(program, batch, false);
      }

      @Override
      public String tier() {
        return "interpreter";
      }
    };
  }
}
