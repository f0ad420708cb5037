package dev.spirvana.benchmarks.workload;

/** Runs the frames of a workload whose set-up is done. */
public interface Player {
  /**
   * Runs one frame, and gives the milliseconds of its timed runs. Those of the first frame include
   * building its pipelines from SPIR-V.
   */
  double frame();

  /** The present bytes of the workload's output. */
  byte[] output();

  /** The driver's name for itself, or the engine's present tier. */
  String description();
}
