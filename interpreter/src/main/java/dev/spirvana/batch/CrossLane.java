package dev.spirvana.batch;

import java.util.Arrays;

/** The operations by which lanes see each other's values. */
final class CrossLane {
  /** So many lanes show most masks that are mixed. */
  private static final int GLANCE = 8;

  private CrossLane() {}

  static void quad(Frame frame, int[] result, int[] value, int pattern) {
    for (int first = frame.from(), to = frame.to(); first < to; first += 4) {
      result[first] = value[first + (pattern & 3)];
      result[first + 1] = value[first + ((pattern >> 2) & 3)];
      result[first + 2] = value[first + ((pattern >> 4) & 3)];
      result[first + 3] = value[first + ((pattern >> 6) & 3)];
    }
  }

  static void shuffle(Frame frame, int[] result, int[] value, int[] source) {
    for (int lane = frame.from(), to = frame.to(); lane < to; lane++) {
      result[lane] = value[(lane & -Batch.SUBGROUP) | (source[lane] & (Batch.SUBGROUP - 1))];
    }
  }

  static void zip(Frame frame, int[] result, int[] a, int[] b, int half) {
    for (int lane = frame.from(), to = frame.to(); lane < to; lane += 2) {
      result[lane] = a[lane + half];
      result[lane + 1] = b[lane + half];
    }
  }

  static void ballot(Frame frame, int[] result, int[] mask) {
    for (int first = frame.from(), to = frame.to(); first < to; first += Batch.SUBGROUP) {
      Arrays.fill(result, first, first + Batch.SUBGROUP, bits(mask, first, first + Batch.SUBGROUP));
    }
  }

  /** The truth values of up to 32 lanes, a bit for each. Each must be 0 or -1. */
  static int bits(int[] mask, int from, int to) {
    if (to - from == Batch.SUBGROUP && isPlain(mask, from, to)) {
      return (mask[from] & 1) | (mask[from + 1] & ~1);
    }
    int bits = 0;
    for (int lane = to - 1; lane >= from; lane--) {
      bits += bits - mask[lane];
    }
    return bits;
  }

  /** Whether all lanes but the first are alike, as they are also when one is elected. */
  private static boolean isPlain(int[] mask, int from, int to) {
    int differences = 0;
    for (int lane = from + 2; lane < from + GLANCE; lane++) {
      differences |= mask[lane] ^ mask[from + 1];
    }
    return differences == 0 && Runs.end(mask, from + 1, to) == to;
  }
}
