package dev.spirvana.raster.internal;

import java.util.Arrays;

/**
 * Finds which triangle is in front at each sample of a tile, so that nothing hidden is shaded. One
 * thread uses it.
 */
final class Visibility {
  /** Padded, to keep the rows of a small triangle out of the same cache set. */
  private static final int PITCH = Tiling.WIDTH + 32;

  /** The length of an array that covers any tile. */
  private static final int PIXELS = PITCH * Tiling.MAX_HEIGHT;

  private final FragmentQueue queue;
  private final Tally tally;
  private final OwnedRuns runs = new OwnedRuns();
  private final DepthPass.Plane plane = new DepthPass.Plane();

  /** For each row of a strip of 64 columns, the pixels that a triangle covers, and that passed. */
  private final long[] covered = new long[Tiling.MAX_HEIGHT];

  private final long[] passed = new long[Tiling.MAX_HEIGHT];

  /** Where the facet of each sample of each pixel is in the queue; 0 where there is none. */
  private char[] owners = {};

  private SamplePattern pattern = SamplePattern.of(1);
  private int start;
  private int blockWidth;

  /** The pixels, inclusive, outside which no pixel has an owner. */
  private int left = Integer.MAX_VALUE;

  private int right = -1;
  private int top = Integer.MAX_VALUE;
  private int bottom = -1;

  Visibility(FragmentQueue queue, Tally tally) {
    this.queue = queue;
    this.tally = tally;
  }

  /** Where a pixel is among the {@link #PIXELS}. */
  static int index(int x, int y) {
    return (y & (Tiling.MAX_HEIGHT - 1)) * PITCH + (x & (Tiling.WIDTH - 1));
  }

  void open(DepthPass depth, int view, SamplePattern samples, int block) {
    blockWidth = block;
    pattern = samples;
    start = depth.start(view);
    if (owners.length < PIXELS * samples.count()) {
      owners = new char[PIXELS * samples.count()];
    }
  }

  /** Tests a triangle, which has been traced at each sample. */
  void add(DepthPass depth, Spans[] spans, Bin bin, int triangle) {
    if (!queue.facets().hasRoom(bin.facetWords)) {
      shade();
    }
    int facet = triangle * bin.facetWords;
    char owner = (char) queue.facets().next();
    long counts =
        pattern.count() == 1
            ? testPixels(depth, spans[0], bin.facets, facet, owner)
            : testSamples(depth, spans, bin.facets, facet, owner);
    int passes = (int) (counts >> 32);
    tally.fragments += (int) counts;
    tally.depthFailed += (int) counts - passes;
    if (passes > 0) {
      queue.facets().add(bin, triangle);
      left = Math.min(left, spans[0].least);
      right = Math.max(right, spans[0].most - 1);
      top = Math.min(top, spans[0].firstRow);
      bottom = Math.max(bottom, spans[0].lastRow);
    }
  }

  /** Gives the number of fragments, and in the upper half the number that passed. */
  private long testPixels(DepthPass depth, Spans spans, int[] facets, int facet, char owner) {
    plane.read(facets, facet, pattern, 0);
    long counts = 0;
    for (int y = spans.top; y < spans.bottom; y++) {
      int count = spans.right(y) - spans.left(y);
      counts += count + (depth.test(plane, spans.left(y), count, y, start, owners, owner) << 32);
    }
    return counts;
  }

  /** Counts in the same way. A fragment passes if any of its samples does. */
  private long testSamples(DepthPass depth, Spans[] spans, int[] facets, int facet, char owner) {
    Spans box = spans[0];
    long counts = 0;
    for (int strip = box.least; strip < box.most; strip += Long.SIZE) {
      for (int sample = 0; sample < pattern.count(); sample++) {
        plane.read(facets, facet, pattern, sample);
        testStrip(depth, spans[sample], strip, owner);
      }
      for (int row = 0; row <= box.lastRow - box.firstRow; row++) {
        counts += Long.bitCount(covered[row]) + ((long) Long.bitCount(passed[row]) << 32);
        covered[row] = 0;
        passed[row] = 0;
      }
    }
    return counts;
  }

  private void testStrip(DepthPass depth, Spans spans, int strip, char owner) {
    for (int y = spans.top; y < spans.bottom; y++) {
      int from = Math.max(strip, spans.left(y));
      int count = Math.min(strip + Long.SIZE, spans.right(y)) - from;
      if (count > 0) {
        covered[y - spans.firstRow] |= (-1L >>> -count) << (from - strip);
        passed[y - spans.firstRow] |=
            depth.test(plane, from, count, y, start, owners, owner) << (from - strip);
      }
    }
  }

  /** Shades the pixels that have owners, and forgets them. */
  void shade() {
    int samples = pattern.count();
    for (int from = left & ~1; queue.writesColor() && from <= right; from += blockWidth) {
      shade(from, Math.min(right + 1, from + blockWidth));
    }
    runs.drain(queue);
    for (int y = top; y <= bottom; y++) {
      Arrays.fill(owners, index(left, y) * samples, (index(right, y) + 1) * samples, (char) 0);
    }
    queue.restart();
    left = Integer.MAX_VALUE;
    top = Integer.MAX_VALUE;
    right = -1;
    bottom = -1;
  }

  private void shade(int from, int to) {
    for (int y = queue.quads() ? top & ~1 : top; y <= bottom; y += queue.quads() ? 2 : 1) {
      if (queue.quads()) {
        shadeQuads(from, to, y);
      } else if (pattern.count() > 1) {
        shadeSamples(from, to, y);
      } else if (queue.layout().mixed()) {
        queue.addOwned(owners, index(from, y), from, y, to - from);
      } else {
        runs.addRow(owners, index(from, y), from, y, to - from);
      }
    }
  }

  /** A pixel runs once for each triangle that shows in it. */
  private void shadeSamples(int from, int to, int y) {
    int samples = pattern.count();
    for (int x = from, at = index(x, y) * samples; x < to; x++, at += samples) {
      for (int rest = (1 << samples) - 1, mask; rest != 0; rest &= ~mask) {
        int owner = owners[at + Integer.numberOfTrailingZeros(rest)];
        mask = 0;
        for (int bit = 1, sample = at; bit >> samples == 0; bit += bit) {
          mask |= bit & (((owners[sample++] ^ owner) - 1) >> 31);
        }
        if (owner != 0) {
          queue.addPixel(x, y, owner, mask);
        }
      }
    }
  }

  /** A quad runs once for each triangle that shows in it. */
  private void shadeQuads(int from, int to, int y) {
    for (int x = from; x < to; x += 2) {
      int at = index(x, y);
      int a = owners[at];
      int b = owners[at + 1];
      int c = owners[at + PITCH];
      int d = owners[at + PITCH + 1];
      while ((a | b | c | d) != 0) {
        int owner = Math.max(Math.max(a, b), Math.max(c, d));
        int hasA = a == owner ? -1 : 0;
        int hasB = b == owner ? -1 : 0;
        int hasC = c == owner ? -1 : 0;
        int hasD = d == owner ? -1 : 0;
        queue.begin(owner, 0);
        queue.addQuads(x, x + 2, y, hasA, hasB, hasC, hasD);
        a &= ~hasA;
        b &= ~hasB;
        c &= ~hasC;
        d &= ~hasD;
      }
    }
  }
}
