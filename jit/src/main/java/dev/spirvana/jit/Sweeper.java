package dev.spirvana.jit;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.jit.internal.kernel.Kernel;
import dev.spirvana.jit.internal.kernel.SweepSource;
import dev.spirvana.jit.internal.kernel.VectorApi;

/** One thread's means to run {@link Sweep}s: their regions, parameters and counts. */
public final class Sweeper {
  private final Frame frame = new Frame(new Batch(Batch.SUBGROUP));
  private final int[] parameters = new int[SweepSource.PARAMETERS];

  private final boolean eager;

  /**
   * If it is {@code eager}, it runs vector code from the start, however cold. That is for tests.
   */
  public Sweeper(boolean eager) {
    this.eager = eager;
  }

  /** The array has at least {@link Batch#SUBGROUP} words. */
  public void setRegion(int number, int[] words) {
    if (words.length < Batch.SUBGROUP) {
      throw new IllegalArgumentException("a region is shorter than a vector may be");
    }
    frame.setRegister(number, words);
  }

  public void setParameter(int number, int value) {
    parameters[SweepSource.FIRST_FREE + number] = value;
  }

  /**
   * Runs over the rows from {@code first} to before {@code end}.
   *
   * @param room how many columns before each row's limit the sweep may rewrite
   */
  public void run(Sweep sweep, int first, int end, int room) {
    if (!tryVectors(sweep, first, end, room)) {
      run(sweep.scalar(), first, end);
    }
  }

  /** Like {@link #run}, but it does nothing unless it can do so in vectors. */
  public boolean tryVectors(Sweep sweep, int first, int end, int room) {
    Kernel kernel =
        room < sweep.columns() ? null : eager ? sweep.eager() : sweep.vector(end - first);
    if (kernel != null) {
      run(kernel, first, end);
    }
    return kernel != null;
  }

  private void run(Kernel kernel, int first, int end) {
    parameters[SweepSource.ROW] = first;
    parameters[SweepSource.END_ROW] = end;
    kernel.run(frame, parameters, 0);
  }

  /** What the runs since the last call have counted. */
  public int takeCount(int counter) {
    int[] counts = frame.work();
    int total = 0;
    for (int lane = 0; lane < VectorApi.LANES; lane++) {
      total += counts[counter * Batch.SUBGROUP + lane];
      counts[counter * Batch.SUBGROUP + lane] = 0;
    }
    return total;
  }

  /** Lets go of a region's array. */
  public void release(int number) {
    frame.setRegister(number, frame.work());
  }
}
