package dev.spirvana.program;

import dev.spirvana.batch.Batch;

/**
 * A program that an engine has prepared. Keep it for as long as the program is used; threads may
 * share it.
 */
public interface Executable {
  /**
   * A runner for one thread, which costs memory and time to make: keep it too.
   *
   * @param batch with a capacity of the harness's {@link Harness#lanes}
   */
  Runner newRunner(Batch batch);

  /**
   * Says that a job of so many invocations is about to start, so that a tier can be chosen for it.
   */
  default void expect(long invocations) {}

  /** What runs the program at present, such as {@code interpreter} or {@code vector kernels}. */
  String tier();

  /** The present tier, why it was chosen, and any generated code, for people to read. */
  default String explain() {
    return tier();
  }

  /**
   * Whether neighbouring lanes have been seen to read a resource far apart. A batch of fragments
   * then stays in the cache better as a block than as a row.
   */
  default boolean scattersLoads() {
    return false;
  }
}
