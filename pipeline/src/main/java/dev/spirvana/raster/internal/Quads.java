package dev.spirvana.raster.internal;

import dev.spirvana.raster.Framebuffer;

/** Turns a traced triangle's spans into quads, each with the coverage of its four pixels. */
final class Quads {
  private final Spans[] spans;
  private final FragmentQueue queue;
  private final Tally tally;
  private final int[] lefts = new int[2 * Framebuffer.MAX_SAMPLES];
  private final int[] rights = new int[2 * Framebuffer.MAX_SAMPLES];

  /** There are spans for each sample. */
  Quads(Spans[] spans, FragmentQueue queue, Tally tally) {
    this.spans = spans;
    this.queue = queue;
    this.tally = tally;
  }

  /** Takes the two rows from {@code y} on, from an even column, at a range of samples. */
  void draw(int left, int y, int from, int to) {
    if (queue.layout().samples() > 1 || !drawNarrow(spans[0], y)) {
      drawRuns(left, y, from, to);
    }
  }

  /** Takes rows that are short enough to be bits, with no branch that their shape decides. */
  private boolean drawNarrow(Spans traced, int y) {
    int x = traced.least & ~1;
    if (traced.most - x >= Occupancy.REACH) {
      return false;
    }
    long upper = pixels(traced, x, y);
    long lower = pixels(traced, x, y + 1);
    if ((upper | lower) == 0) {
      return true;
    }
    int skipped = Long.numberOfTrailingZeros(upper | lower) & ~1;
    if (!queue.tryClaimQuads(x + skipped, y, upper >>> skipped, lower >>> skipped)) {
      return false;
    }
    tally.fragments += Long.bitCount(upper) + Long.bitCount(lower);
    return true;
  }

  /** A bit for each pixel of a row's span, from column {@code x} on. */
  private static long pixels(Spans traced, int x, int y) {
    long present = (~(y - traced.top) & (y - traced.bottom)) >> 31;
    return (Occupancy.run(traced.right(y) - traced.left(y)) << (traced.left(y) - x)) & present;
  }

  /** Goes from one change of coverage to the next. */
  private void drawRuns(int left, int y, int from, int to) {
    measureRow(y, from, to);
    measureRow(y + 1, from, to);
    int x = left;
    while (true) {
      int a = coverage(x, y, from, to);
      int b = coverage(x + 1, y, from, to);
      int c = coverage(x, y + 1, from, to);
      int d = coverage(x + 1, y + 1, from, to);
      int change = Math.min(nextChange(x, y, from, to), nextChange(x, y + 1, from, to));
      if (change == Integer.MAX_VALUE) {
        return;
      }
      int end = Math.max(x + 2, change & ~1);
      int covered = (a != 0 ? 1 : 0) + (b != 0 ? 1 : 0) + (c != 0 ? 1 : 0) + (d != 0 ? 1 : 0);
      if (covered > 0) {
        tally.fragments += covered * (end - x) / 2;
        queue.claimQuads(x, end, y, a, b, c, d);
      }
      x = end;
    }
  }

  /** Notes where each sample's span starts and ends in a row. Two neighbouring rows can be held. */
  private void measureRow(int y, int from, int to) {
    for (int sample = from; sample < to; sample++) {
      Spans traced = spans[sample];
      int left = traced.left(y);
      int right = traced.right(y);
      boolean empty = !traced.has(y) || left >= right;
      lefts[slot(y, sample)] = empty ? Integer.MAX_VALUE : left;
      rights[slot(y, sample)] = empty ? Integer.MAX_VALUE : right;
    }
  }

  private static int slot(int y, int sample) {
    return 2 * sample + (y & 1);
  }

  /**
   * The signs of the distances to a span's ends decide, since branches here would be mispredicted.
   */
  private int coverage(int x, int y, int from, int to) {
    int mask = 0;
    for (int sample = from; sample < to; sample++) {
      int inside = (~(x - lefts[slot(y, sample)]) & (x - rights[slot(y, sample)])) >> 31;
      mask |= inside & Coverage.bit(sample, queue.layout().samples());
    }
    return mask;
  }

  /**
   * The first pixel after {@code x} at which a sample's span starts or ends; MAX_VALUE if there is
   * none.
   */
  private int nextChange(int x, int y, int from, int to) {
    int next = Integer.MAX_VALUE;
    for (int sample = from; sample < to; sample++) {
      next =
          Math.min(
              next,
              Math.min(ifPast(x, lefts[slot(y, sample)]), ifPast(x, rights[slot(y, sample)])));
    }
    return next;
  }

  private static int ifPast(int x, int end) {
    return end | (~(x - end) >> 31 >>> 1);
  }
}
