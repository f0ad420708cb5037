package dev.spirvana.raster.internal;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.jit.Sweep;
import java.util.Arrays;
import java.util.List;

/**
 * For each sample of a tile, the place in the {@link FacetStore} of the triangle that shows there,
 * or 0. With several samples, a word holds two, and each such pair has a plane of its own.
 */
final class Owners {
  /** Padded, to keep the rows of a small triangle out of the same cache set. */
  static final int PITCH = Tiling.WIDTH + 16;

  private static final int PLANE = PITCH * Tiling.MAX_HEIGHT + 16;
  private static final int HALF = Character.MAX_VALUE;

  final int[] words;
  private final int samples;

  Owners(int samples) {
    this.samples = samples;
    this.words = new int[PLANE * planes(samples)];
  }

  private static int planes(int samples) {
    return (samples + 1) / 2;
  }

  int samples() {
    return samples;
  }

  /** Where a pixel's first word is. */
  static int index(int x, int y) {
    return (y & (Tiling.MAX_HEIGHT - 1)) * PITCH + (x & (Tiling.WIDTH - 1));
  }

  /** Gives some samples of a row an owner; {@code origin} is the index of the row's column 0. */
  static void mark(Sweep.Row row, int region, Int origin, List<Bool> which, Int owner) {
    if (which.size() == 1) {
      row.store(region, origin, which.get(0).select(owner, row.load(region, origin)));
      return;
    }
    for (int plane = 0; plane < planes(which.size()); plane++) {
      Int old = row.load(region, origin.plus(plane * PLANE));
      Int low = which.get(2 * plane).select(owner, old.and(HALF));
      Int high = which.get(2 * plane + 1).select(owner.shiftLeft(Character.SIZE), old.and(~HALF));
      row.store(region, origin.plus(plane * PLANE), low.or(high));
    }
  }

  /** The owner of one of several samples, of the pixel at an {@link #index}. */
  int of(int at, int sample) {
    return (words[at + sample / 2 * PLANE] >>> (sample * Character.SIZE)) & HALF;
  }

  /** Whether the several samples of the pixel at an {@link #index} have the same owner. */
  boolean agree(int at) {
    int first = words[at];
    int last = words[at + (planes(samples) - 1) * PLANE];
    boolean agree = first == last && first == Integer.rotateLeft(first, Character.SIZE);
    for (int plane = 1; plane < planes(samples) - 1; plane++) {
      agree &= first == words[at + plane * PLANE];
    }
    return agree;
  }

  /** A bit for each of a pixel's several samples that an owner has. */
  int samplesOf(int at, int owner) {
    int mask = 0;
    for (int bit = 1, word = at; bit >> samples == 0; bit <<= 2, word += PLANE) {
      int differences = words[word] ^ (owner * (HALF + 2));
      mask |= bit & (((differences & HALF) - 1) >> 31);
      mask |= (bit << 1) & (((differences >>> Character.SIZE) - 1) >> 31);
    }
    return mask;
  }

  void clear(int from, int to, int y) {
    for (int plane = 0, at = index(from, y); plane < planes(samples); plane++, at += PLANE) {
      Arrays.fill(words, at, at + to - from, 0);
    }
  }
}
