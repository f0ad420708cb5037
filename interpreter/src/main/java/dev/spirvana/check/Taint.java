package dev.spirvana.check;

import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The lanes in which one word is suspect, and why. Immutable, so that copying a value shares it;
 * null stands for a word that is suspect in no lane, and costs nothing.
 */
final class Taint {
  private final BitSet lanes;

  /** One for each lane, or a single one for all. */
  private final @Nullable Origin[] origins;

  private Taint(BitSet lanes, @Nullable Origin[] origins) {
    this.lanes = lanes;
    this.origins = origins;
  }

  /** The same origin in all of some lanes. */
  static @Nullable Taint of(BitSet lanes, @Nullable Origin origin) {
    return origin == null || lanes.isEmpty() ? null : new Taint(lanes, new Origin[] {origin});
  }

  /** Asks for the origin in each of some lanes. */
  static @Nullable Taint generate(BitSet candidates, IntFunction<@Nullable Origin> source) {
    Taint taint = null;
    for (int lane = candidates.nextSetBit(0); lane >= 0; lane = candidates.nextSetBit(lane + 1)) {
      Origin origin = source.apply(lane);
      if (origin != null) {
        if (taint == null) {
          taint = new Taint(new BitSet(), new Origin[candidates.length()]);
        }
        taint.lanes.set(lane);
        taint.origins[lane] = origin;
      }
    }
    return taint;
  }

  /** The caller must not change the set. */
  BitSet lanes() {
    return lanes;
  }

  static @Nullable Origin at(@Nullable Taint taint, int lane) {
    return taint == null || !taint.lanes.get(lane)
        ? null
        : taint.origins[taint.origins.length == 1 ? 0 : lane];
  }

  static @Nullable Taint within(@Nullable Taint taint, BitSet mask) {
    if (taint == null || !taint.lanes.intersects(mask)) {
      return null;
    }
    BitSet kept = (BitSet) taint.lanes.clone();
    kept.and(mask);
    return new Taint(kept, taint.origins);
  }

  static @Nullable Taint without(@Nullable Taint taint, BitSet mask) {
    if (taint == null || !taint.lanes.intersects(mask)) {
      return taint;
    }
    if (taint.lanes.equals(mask)) {
      return null;
    }
    BitSet kept = (BitSet) taint.lanes.clone();
    kept.andNot(mask);
    return kept.isEmpty() ? null : new Taint(kept, taint.origins);
  }

  /** Suspect where either is; where both are, the first is blamed. */
  @SuppressWarnings("ReferenceEquality")
  static @Nullable Taint either(@Nullable Taint first, @Nullable Taint second) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    BitSet both = (BitSet) first.lanes.clone();
    both.or(second.lanes);
    if (both.equals(first.lanes)) {
      return first;
    }
    return first.origins == second.origins
        ? new Taint(both, first.origins)
        : generate(both, lane -> at(first.lanes.get(lane) ? first : second, lane));
  }

  /** A word after {@code value} has been written over it in the lanes of a mask. */
  static @Nullable Taint overwrite(@Nullable Taint old, BitSet mask, @Nullable Taint value) {
    return either(within(value, mask), without(old, mask));
  }
}
