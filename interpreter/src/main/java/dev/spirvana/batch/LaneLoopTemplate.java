package dev.spirvana.batch;

import dev.spirvana.ir.Prim;
import java.lang.invoke.MethodHandles;

/** Never loaded under its own name: see {@link Templates}. */
final class LaneLoopTemplate extends LaneLoop {
  private static final Prim PRIM = Templates.operation(MethodHandles.lookup(), Prim.class);

  @Override
  public void run(int[] result, int[] a, int[] b, int[] c, int from, int to) {
    for (int lane = from; lane < to; lane++) {
      result[lane] = PRIM.apply(a[lane], b[lane], c[lane]);
    }
  }
}
