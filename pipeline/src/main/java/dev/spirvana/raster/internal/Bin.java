package dev.spirvana.raster.internal;

import dev.spirvana.device.internal.Pool;
import dev.spirvana.raster.Probe;
import java.util.Arrays;

/**
 * The triangles that one job leaves on the screen: an outline and a {@link Facet} for each, listed
 * by tile.
 */
final class Bin {
  /**
   * An outline is three corners in subpixels, from the top down, and then its first and last pixel.
   */
  static final int OUTLINE_WORDS = 8;

  static final int FIRST_PIXEL = 6;
  static final int LAST_PIXEL = 7;

  int[] outlines = {};
  int[] facets = {};
  int facetWords;
  int count;

  /** The primitives of the wave that come before its own. */
  int firstPrimitive;

  int primitives;
  int clipped;
  int culled;

  /** About how many pixels the triangles cover. */
  long area;

  /** The tiles that it touches, inclusive. */
  int firstColumn;

  int lastColumn;
  int firstRow;
  int lastRow;

  /**
   * The triangles of {@link #tile} {@code n} are the entries from {@code starts[n]} to {@code
   * starts[n + 1]}.
   */
  int[] starts = {};

  int[] entries = {};

  private Tiling tiling = Tiling.HIGHEST;

  /** The least and greatest offset of a sample from its pixel's edge. */
  private int firstSample;

  private int lastSample;

  void reset(int wordsPerFacet, int samples) {
    facetWords = wordsPerFacet;
    firstSample = samples == 1 ? Corner.PIXEL / 2 : 0;
    lastSample = samples == 1 ? Corner.PIXEL / 2 : Corner.PIXEL - 1;
    count = 0;
    primitives = 0;
    clipped = 0;
    culled = 0;
    area = 0;
  }

  void countPrimitive(Probe.Outcome outcome) {
    primitives++;
    clipped += outcome == Probe.Outcome.CLIPPED ? 1 : 0;
    culled += outcome == Probe.Outcome.CULLED ? 1 : 0;
  }

  /** Adds an outline, unless it is plain that it covers no sample in the box. */
  boolean add(int x0, int y0, int x1, int y1, int x2, int y2, Box box) {
    int left = Math.max(box.left(), Spans.ceil(Math.min(x0, Math.min(x1, x2)) - lastSample));
    int right = Math.min(box.right(), Spans.ceil(Math.max(x0, Math.max(x1, x2)) - firstSample));
    int top = Math.max(box.top(), Spans.ceil(Math.min(y0, Math.min(y1, y2)) - lastSample));
    int bottom = Math.min(box.bottom(), Spans.ceil(Math.max(y0, Math.max(y1, y2)) - firstSample));
    long twice = (long) (x1 - x0) * (y2 - y0) - (long) (x2 - x0) * (y1 - y0);
    if (left >= right || top >= bottom || twice == 0) {
      return false;
    }
    int at = count++ * OUTLINE_WORDS;
    if (at + OUTLINE_WORDS > outlines.length || count * facetWords > facets.length) {
      outlines = Pool.grow(outlines, at + OUTLINE_WORDS);
      facets = Pool.grow(facets, count * facetWords);
    }
    // A corner's place is the number of corners above it.
    int above10 = (y1 - y0) >>> 31;
    int above20 = (y2 - y0) >>> 31;
    int above21 = (y2 - y1) >>> 31;
    putCorner(at, above10 + above20, x0, y0);
    putCorner(at, 1 - above10 + above21, x1, y1);
    putCorner(at, 2 - above20 - above21, x2, y2);
    outlines[at + FIRST_PIXEL] = Facet.pack(left, top);
    outlines[at + LAST_PIXEL] = Facet.pack(right - 1, bottom - 1);
    area +=
        Math.min(
            (Math.abs(twice) >> (2 * Corner.SUBPIXEL_BITS + 1)) + 1,
            (long) (right - left) * (bottom - top));
    return true;
  }

  private void putCorner(int outline, int place, int x, int y) {
    outlines[outline + 2 * place] = x;
    outlines[outline + 2 * place + 1] = y;
  }

  int lastFacet() {
    return (count - 1) * facetWords;
  }

  /** The number of a tile in {@link #starts}; -1 if no triangle is near it. */
  int tile(int column, int row) {
    boolean near =
        column >= firstColumn && column <= lastColumn && row >= firstRow && row <= lastRow;
    return near ? (row - firstRow) * (lastColumn - firstColumn + 1) + column - firstColumn : -1;
  }

  /** Lists the triangles by tile, with a counting sort that keeps their order. */
  void sort(Tiling by) {
    tiling = by;
    firstColumn = Integer.MAX_VALUE;
    firstRow = Integer.MAX_VALUE;
    lastColumn = -1;
    lastRow = -1;
    for (int at = 0; at < count * OUTLINE_WORDS; at += OUTLINE_WORDS) {
      firstColumn = Math.min(firstColumn, column(at + FIRST_PIXEL));
      lastColumn = Math.max(lastColumn, column(at + LAST_PIXEL));
      firstRow = Math.min(firstRow, row(at + FIRST_PIXEL));
      lastRow = Math.max(lastRow, row(at + LAST_PIXEL));
    }
    int tiles = tile(lastColumn, lastRow) + 1;
    starts = Pool.grow(starts, tiles + 2);
    Arrays.fill(starts, 0, tiles + 2, 0);
    distribute(false);
    for (int tile = 0; tile < tiles; tile++) {
      starts[tile + 2] += starts[tile + 1];
    }
    entries = Pool.grow(entries, starts[tiles + 1]);
    distribute(true);
  }

  /**
   * Counts each tile's triangles two places further on, or enters them, which moves the sums into
   * place.
   */
  private void distribute(boolean enter) {
    int columns = lastColumn - firstColumn + 1;
    for (int triangle = 0; triangle < count; triangle++) {
      int at = triangle * OUTLINE_WORDS;
      int column = column(at + FIRST_PIXEL);
      int across = column(at + LAST_PIXEL) - column;
      int last = (row(at + LAST_PIXEL) - firstRow) * columns + column - firstColumn + across;
      int tile = (row(at + FIRST_PIXEL) - firstRow) * columns + column - firstColumn;
      for (int rowEnd = tile + across; tile <= last; tile++) {
        if (enter) {
          entries[starts[tile + 1]++] = triangle;
        } else {
          starts[tile + 2]++;
        }
        if (tile == rowEnd) {
          rowEnd += columns;
          tile = rowEnd - across - 1;
        }
      }
    }
  }

  private int column(int at) {
    return Facet.x(outlines[at]) >> Tiling.COLUMN_SHIFT;
  }

  private int row(int at) {
    return Facet.y(outlines[at]) >> tiling.rowShift();
  }
}
