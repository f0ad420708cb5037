package dev.spirvana.program;

import dev.spirvana.error.ShaderFaultException;

/** Runs a program on what its batch holds. One thread at a time may use it. */
@FunctionalInterface
public interface Runner {
  /**
   * Runs the first {@code lanes} lanes, rounded up to whole subgroups, in step. The harness must
   * switch off those that stand for no invocation.
   *
   * @throws ShaderFaultException at the step limit, or if a long loop finds the thread interrupted
   */
  void run(int lanes);
}
