package dev.spirvana.raster.internal;

import dev.spirvana.raster.DrawStatistics;

/** The counts of a {@link DrawStatistics}, while they grow. */
final class Tally {
  long primitives;
  long clipped;
  long culled;
  long fragments;
  long stencilFailed;
  long depthFailed;
  long discarded;

  void add(Bin bin) {
    primitives += bin.primitives;
    clipped += bin.clipped;
    culled += bin.culled;
  }

  /** Adds the {@link Fate} codes of a batch's lanes. */
  void addFates(int[] codes, int lanes) {
    long sum = 0;
    for (int lane = 0; lane < lanes; lane++) {
      sum += codes[lane];
    }
    stencilFailed += Fate.STENCIL_FAILED.countIn(sum);
    depthFailed += Fate.DEPTH_FAILED.countIn(sum);
    discarded += Fate.DISCARDED.countIn(sum);
  }

  /** Moves one thread's counts of fragments here. */
  synchronized void take(Tally other) {
    fragments += other.fragments;
    stencilFailed += other.stencilFailed;
    depthFailed += other.depthFailed;
    discarded += other.discarded;
    other.fragments = 0;
    other.stencilFailed = 0;
    other.depthFailed = 0;
    other.discarded = 0;
  }

  DrawStatistics statistics() {
    return new DrawStatistics(
        primitives, clipped, culled, fragments, stencilFailed, depthFailed, discarded);
  }
}
