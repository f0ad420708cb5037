package dev.spirvana.raster.internal;

import org.jspecify.annotations.Nullable;

/**
 * Finds which triangle is in front at each sample of a tile, so that nothing hidden is shaded. One
 * thread uses it.
 */
final class Visibility {
  private final FragmentQueue queue;
  private final DepthTester tester;
  private final OwnedRuns runs = new OwnedRuns();
  private @Nullable Owners owners;
  private int blockWidth;

  /** The pixels, inclusive, outside which no pixel has an owner. */
  private int left = Integer.MAX_VALUE;

  private int right = -1;
  private int top = Integer.MAX_VALUE;
  private int bottom = -1;

  Visibility(FragmentQueue queue, DepthTester tester) {
    this.queue = queue;
    this.tester = tester;
  }

  /** The tester marks {@code marks}, none of which is set. So many columns are shaded together. */
  void open(Owners marks, int block) {
    owners = marks;
    blockWidth = block;
  }

  /** Tests a triangle, which has been traced at each of so many samples. */
  void add(Spans[] spans, int samples, Bin bin, int triangle) {
    if (!queue.facets().hasRoom(bin.facetWords)) {
      shade();
    }
    Spans box = spans[0];
    for (int sample = 0; samples > 1 && sample < samples; sample++) {
      spans[sample].padRows();
    }
    int from = samples > 1 ? box.firstRow : box.top;
    int to = samples > 1 ? box.lastRow + 1 : box.bottom;
    if (tester.test(bin, triangle, queue.facets().next(), from, to)) {
      queue.facets().add(bin, triangle);
      left = Math.min(left, box.least);
      right = Math.max(right, box.most - 1);
      top = Math.min(top, from);
      bottom = Math.max(bottom, to - 1);
    }
  }

  /** Shades the pixels that have owners, and forgets them. */
  void shade() {
    Owners marks = owners;
    if (marks != null && left <= right) {
      for (int from = left & ~1; queue.writesColor() && from <= right; from += blockWidth) {
        shade(marks, from, Math.min(right + 1, from + blockWidth));
      }
      runs.drain(queue);
      for (int y = top; y <= bottom; y++) {
        marks.clear(left, right + 1, y);
      }
    }
    queue.restart();
    left = Integer.MAX_VALUE;
    top = Integer.MAX_VALUE;
    right = -1;
    bottom = -1;
  }

  private void shade(Owners marks, int from, int to) {
    for (int y = queue.quads() ? top & ~1 : top; y <= bottom; y += queue.quads() ? 2 : 1) {
      if (queue.quads()) {
        shadeQuads(marks.words, from, to, y);
      } else if (marks.samples() > 1) {
        shadeSamples(marks, from, to, y);
      } else if (queue.layout().mixed()) {
        queue.addOwned(marks.words, Owners.index(from, y), from, y, to - from);
      } else {
        runs.addRow(marks.words, Owners.index(from, y), from, y, to - from);
      }
    }
  }

  /** A pixel runs once for each triangle that shows in it. */
  private void shadeSamples(Owners marks, int from, int to, int y) {
    int all = (1 << marks.samples()) - 1;
    for (int x = from, at = Owners.index(x, y); x < to; x++, at++) {
      for (int rest = all, mask; rest != 0; rest &= ~mask) {
        int owner = marks.of(at, Integer.numberOfTrailingZeros(rest));
        mask = marks.agree(at) ? all : marks.samplesOf(at, owner);
        if (owner != 0) {
          queue.addPixel(x, y, owner, mask);
        }
      }
    }
  }

  /** A quad runs once for each triangle that shows in it. */
  private void shadeQuads(int[] marks, int from, int to, int y) {
    for (int x = from; x < to; x += 2) {
      int at = Owners.index(x, y);
      int a = marks[at];
      int b = marks[at + 1];
      int c = marks[at + Owners.PITCH];
      int d = marks[at + Owners.PITCH + 1];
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
