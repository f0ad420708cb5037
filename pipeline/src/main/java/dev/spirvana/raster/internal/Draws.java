package dev.spirvana.raster.internal;

import dev.spirvana.raster.Draw;
import dev.spirvana.raster.PipelineState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Draws whose primitives are numbered through, by draw and instance. Threads may share it. */
final class Draws {
  /** A start is kept for one draw in so many, so that thousands of draws take little memory. */
  private static final int STRIDE = 16;

  private final PipelineState state;
  private final List<Draw> draws;

  /** For each draw if primitives restart, or else empty. */
  private final List<Assembly.@Nullable Runs> runs = new ArrayList<>();

  /** The number of the first primitive of every {@link #STRIDE}th draw. */
  private final long[] starts;

  private final long primitives;

  /** Takes some of a draw's primitives, counted through its instances. */
  @FunctionalInterface
  interface Part {
    void accept(Assembly assembly, long from, long to);
  }

  Draws(PipelineState state, List<Draw> draws) {
    this.state = state;
    this.draws = draws instanceof RandomAccess ? draws : List.copyOf(draws);
    this.starts = new long[Math.ceilDiv(draws.size(), STRIDE)];
    Assembly assembly = new Assembly(state);
    long total = 0;
    for (int draw = 0; draw < this.draws.size(); draw++) {
      if (state.primitiveRestart()) {
        runs.add(assembly.findRuns(this.draws.get(draw)));
      }
      if (draw % STRIDE == 0) {
        starts[draw / STRIDE] = total;
      }
      total = Math.addExact(total, select(assembly, draw));
    }
    this.primitives = total;
  }

  /** Gives the primitives of all the draw's instances. */
  private long select(Assembly assembly, int draw) {
    assembly.select(draws.get(draw), runs.isEmpty() ? null : runs.get(draw));
    return (long) assembly.primitives() * assembly.draw().instances();
  }

  long primitives() {
    return primitives;
  }

  /** Hands on each draw's part of some primitives, of which there is one at least. */
  void forEachPart(long from, long to, Part part) {
    Assembly assembly = new Assembly(state);
    int found = Arrays.binarySearch(starts, from);
    int group = found >= 0 ? found : -found - 2;
    long start = starts[group];
    for (int draw = group * STRIDE; start < to; draw++) {
      long end = start + select(assembly, draw);
      if (Math.max(from, start) < end) {
        part.accept(assembly, Math.max(from, start) - start, Math.min(to, end) - start);
      }
      start = end;
    }
  }
}
