package dev.spirvana.batch;

import dev.spirvana.ir.Prim;

/** Applies one primitive to a range of lanes. */
public abstract class LaneLoop {
  LaneLoop() {}

  public static LaneLoop of(Prim prim) {
    return Templates.copy(LaneLoop.class, prim);
  }

  public abstract void run(int[] result, int[] a, int[] b, int[] c, int from, int to);
}
