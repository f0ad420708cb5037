package dev.spirvana.batch;

import dev.spirvana.ir.Prim;
import java.lang.invoke.MethodHandles;

/** Never loaded under its own name: see {@link LaneLoop#of}. */
final class LaneLoopTemplate extends LaneLoop {
  private static final Prim PRIM = prim();

  private static Prim prim() {
    try {
      return MethodHandles.classData(MethodHandles.lookup(), "_", Prim.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("no primitive for this loop", e);
    }
  }

  @Override
  public void run(int[] result, int[] a, int[] b, int[] c, int from, int to) {
    for (int lane = from; lane < to; lane++) {
      result[lane] = PRIM.apply(a[lane], b[lane], c[lane]);
    }
  }
}
