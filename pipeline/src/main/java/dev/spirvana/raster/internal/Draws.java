package dev.spirvana.raster.internal;

import dev.spirvana.raster.Draw;
import dev.spirvana.raster.PipelineState;
import java.util.Arrays;
import java.util.List;

/** Draws whose primitives are numbered through, by draw and instance. Threads may share it. */
final class Draws {
  private final Assembly[] assemblies;

  /** The number of each draw's first primitive, and then of all. */
  private final long[] starts;

  /** Takes some of a draw's primitives, counted through its instances. */
  @FunctionalInterface
  interface Part {
    void accept(Assembly assembly, long from, long to);
  }

  Draws(PipelineState state, List<Draw> draws) {
    assemblies = new Assembly[draws.size()];
    starts = new long[draws.size() + 1];
    int count = 0;
    for (Draw draw : draws) {
      Assembly assembly = new Assembly(state, draw);
      long primitives = (long) assembly.primitives() * draw.instances();
      if (primitives > 0) {
        assemblies[count] = assembly;
        starts[count + 1] = Math.addExact(starts[count], primitives);
        count++;
      }
    }
    Arrays.fill(starts, count, starts.length, starts[count]);
  }

  long primitives() {
    return starts[assemblies.length];
  }

  /** Hands on each draw's part of some primitives, of which there is one at least. */
  void forEachPart(long from, long to, Part part) {
    int found = Arrays.binarySearch(starts, from);
    for (int draw = found >= 0 ? found : -found - 2; starts[draw] < to; draw++) {
      long start = starts[draw];
      part.accept(
          assemblies[draw], Math.max(from, start) - start, Math.min(to, starts[draw + 1]) - start);
    }
  }
}
