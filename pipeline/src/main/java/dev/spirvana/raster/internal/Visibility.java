package dev.spirvana.raster.internal;

import java.util.Arrays;

/** Finds which triangle is in front at each pixel of a tile, so that each pixel is shaded once. */
final class Visibility {
  /** Padded, to keep the rows of a small triangle out of the same cache set. */
  private static final int PITCH = Tiling.WIDTH + 16;

  /** Where each pixel's facet is in the queue; 0 where there is nothing to shade. */
  private final int[] owners = newTile();

  private final OwnedRuns runs = new OwnedRuns();

  /** The pixels, inclusive, outside which no pixel has an owner. */
  private int left = Integer.MAX_VALUE;

  private int right = -1;
  private int top = Integer.MAX_VALUE;
  private int bottom = -1;

  /** Where a pixel is in an array that covers any tile. */
  static int index(int x, int y) {
    return (y & (Tiling.MAX_HEIGHT - 1)) * PITCH + (x & (Tiling.WIDTH - 1));
  }

  static int[] newTile() {
    return new int[PITCH * Tiling.MAX_HEIGHT];
  }

  void add(
      DepthPass depth,
      int start,
      Spans spans,
      Bin bin,
      int triangle,
      FragmentQueue queue,
      Tally tally) {
    if (!queue.hasRoom(bin.facetWords)) {
      shade(queue);
    }
    long counts =
        depth.test(spans, bin.facets, triangle * bin.facetWords, start, owners, queue.nextFacet());
    int passed = (int) (counts >> 32);
    tally.fragments += (int) counts;
    tally.depthFailed += (int) counts - passed;
    if (passed > 0) {
      queue.addFacet(bin, triangle);
      left = Math.min(left, spans.least);
      right = Math.max(right, spans.most - 1);
      top = Math.min(top, spans.top);
      bottom = Math.max(bottom, spans.bottom - 1);
    }
  }

  /** Shades the pixels that have owners, and forgets them. */
  void shade(FragmentQueue queue) {
    if (queue.writesColor()) {
      for (int y = queue.quads() ? top & ~1 : top; y <= bottom; y += queue.quads() ? 2 : 1) {
        if (queue.quads()) {
          shadeQuads(queue, y);
        } else if (queue.layout().mixed()) {
          queue.addOwned(owners, index(left, y), left, y, right - left + 1);
        } else {
          runs.addRow(owners, index(left, y), left, y, right - left + 1);
        }
      }
      runs.drain(queue);
    }
    for (int y = top; y <= bottom; y++) {
      Arrays.fill(owners, index(left, y), index(right, y) + 1, 0);
    }
    queue.restart();
    left = Integer.MAX_VALUE;
    top = Integer.MAX_VALUE;
    right = -1;
    bottom = -1;
  }

  /** A quad runs once for each triangle that shows in it. */
  private void shadeQuads(FragmentQueue queue, int y) {
    for (int x = left & ~1; x <= right; x += 2) {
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
        queue.addQuad(x, y, hasA, hasB, hasC, hasD);
        a &= ~hasA;
        b &= ~hasB;
        c &= ~hasC;
        d &= ~hasD;
      }
    }
  }
}
