package dev.spirvana.raster.internal;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;

/** Why a fragment was dropped. The codes of a batch add up without carrying into one another. */
enum Fate {
  STENCIL_FAILED,
  DEPTH_FAILED,
  DISCARDED;

  private static final int BITS = 10;

  int code() {
    return 1 << (BITS * ordinal());
  }

  /** The code where a condition holds, and zero elsewhere. */
  Int where(Bool condition) {
    return condition.bits().and(code());
  }

  int countIn(int sum) {
    return (sum >> (BITS * ordinal())) & ((1 << BITS) - 1);
  }
}
