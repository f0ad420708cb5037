package dev.spirvana.raster.internal;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;

/**
 * Why a fragment was dropped. In a long, the codes of a batch add up without carrying into one
 * another.
 */
enum Fate {
  STENCIL_FAILED(0),
  DEPTH_FAILED(1),
  DISCARDED(2);

  private static final int BITS = Integer.numberOfTrailingZeros(FragmentLanes.MOST) + 1;

  private final int field;

  Fate(int field) {
    this.field = field;
  }

  int code() {
    return 1 << (BITS * field);
  }

  /** The code where a condition holds, and zero elsewhere. */
  Int where(Bool condition) {
    return condition.bits().and(code());
  }

  long countIn(long sum) {
    return (sum >> (BITS * field)) & ((1 << BITS) - 1);
  }
}
