package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Step;
import dev.spirvana.jit.internal.kernel.PrimitiveStep;
import dev.spirvana.program.StepCounter;

/** Like a {@link Step}, but it may count loop iterations. Threads may share it. */
@FunctionalInterface
interface Task {
  void run(Frame frame, StepCounter steps);

  /** Runs steps in order. */
  record Plain(@SuppressWarnings("ArrayRecordComponent") Step[] all) implements Task {
    @Override
    public void run(Frame frame, StepCounter steps) {
      for (Step step : all) {
        // Most steps are primitives, which this spares a call through the interface.
        if (step instanceof PrimitiveStep primitive) {
          primitive.run(frame);
        } else {
          step.run(frame);
        }
      }
    }
  }

  /**
   * Runs tasks in order if an operand holds in any lane, and not for the subgroups at either end in
   * which it holds in none.
   */
  record Guarded(int test, @SuppressWarnings("ArrayRecordComponent") Task[] body) implements Task {
    @Override
    public void run(Frame frame, StepCounter steps) {
      if (frame.any(test)) {
        int from = frame.from();
        int to = frame.to();
        if (test >= 0) {
          frame.confineTo(frame.lanes(test));
        }
        runAll(body, frame, steps);
        frame.confine(from, to);
      }
    }
  }

  @SuppressWarnings("IfChainToSwitch") // A switch on types is dearer still.
  static void runAll(Task[] tasks, Frame frame, StepCounter steps) {
    for (Task task : tasks) {
      // A test of the class is much cheaper than a call through the interface.
      if (task instanceof KernelTask kernel) {
        kernel.run(frame, steps);
      } else if (task instanceof Guarded guarded) {
        guarded.run(frame, steps);
      } else if (task instanceof Plain plain) {
        plain.run(frame, steps);
      } else {
        task.run(frame, steps);
      }
    }
  }
}
