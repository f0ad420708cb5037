package dev.spirvana.raster.internal;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;

/**
 * A set of each lane's samples.
 *
 * @param word a bit for each sample; with only one sample, all bits or none
 */
record Coverage(FragmentLanes lanes, Int word) {
  /** The word that the host writes for a sample. */
  static int bit(int sample, int samples) {
    return samples == 1 ? -1 : 1 << sample;
  }

  Bool any() {
    return lanes.samples() == 1 ? word.asBool() : word.nonZero();
  }

  Bool has(int slot) {
    return lanes.slots() == 1 ? any() : word.and(1 << slot).nonZero();
  }

  /** As the shader's SampleMask. */
  Int bits() {
    return lanes.samples() == 1 ? word.and(1) : word;
  }

  Coverage only(Bool condition) {
    return new Coverage(lanes, word.and(condition.bits()));
  }

  /** Those that are in a mask with a bit for each sample. */
  Coverage within(Int mask) {
    return new Coverage(lanes, word.and(lanes.samples() == 1 ? mask.field(0, 1, true) : mask));
  }

  /** Without one slot, unless a condition holds. */
  Coverage keep(int slot, Bool condition) {
    return new Coverage(
        lanes, word.and(lanes.slots() == 1 ? condition.bits() : condition.bits().or(~(1 << slot))));
  }
}
