package dev.spirvana.raster.internal;

import dev.spirvana.raster.Framebuffer;

/**
 * The pixels of each row of a tile in which a triangle covers a sample. A sample on a top or left
 * edge is inside, and one on a bottom or right edge is not. Where an edge crosses a row depends on
 * nothing but its two ends, so triangles that share it neither overlap nor leave a gap.
 */
final class Spans {
  static final int WORDS = lefts(Framebuffer.MAX_SAMPLES);

  /**
   * An edge's first pixel in row {@code y} is {@code start + y * step}, with so many bits of
   * fraction.
   */
  private static final int FRACTION = 41;

  private static final double ONE = 1L << FRACTION;

  /** The rows that have a span, which may be empty. */
  int top;

  int bottom;

  /** The rows, inclusive, that may have a span at any sample. */
  int firstRow;

  int lastRow;

  /** No span starts before the one, or ends after the other. */
  int least;

  int most;

  /**
   * For each sample, by the low bits of a row, where its span starts and ends. They are found ahead
   * of their use, so that a branch on a span's length is quickly decided.
   */
  private final int[] ends;

  private final int lefts;
  private final int rights;

  /** The edge from the highest corner to the lowest, and the two that meet in between. */
  private final Edge tall = new Edge();

  private final Edge upper = new Edge();
  private final Edge lower = new Edge();

  /** All samples share one array of {@link #WORDS}. */
  Spans(int[] ends, int sample) {
    this.ends = ends;
    this.lefts = lefts(sample);
    this.rights = rights(sample);
  }

  /** Where a sample's first pixels are in that array. */
  static int lefts(int sample) {
    return 2 * sample * Tiling.MAX_HEIGHT;
  }

  static int rights(int sample) {
    return lefts(sample) + Tiling.MAX_HEIGHT;
  }

  private static final class Edge {
    long start;
    long step;

    /**
     * The start is that of row 0, which may overflow: the sum for the edge's own rows wraps back.
     */
    void set(int x, int y, int dx, int dy) {
      int row = ceil(y);
      // The crossing is n / d for whole n and d. Its ceiling is the floor of (n + d - 1/2) / d,
      // which rounding cannot move.
      double inverse = ONE / Corner.PIXEL / Math.max(1, dy);
      step = (long) ((double) dx * Corner.PIXEL * inverse);
      start =
          (long)
                  (((double) (x + Corner.PIXEL) * dy + (double) (row * Corner.PIXEL - y) * dx - 0.5)
                      * inverse)
              - row * step;
    }

    long at(int y) {
      return start + y * step;
    }
  }

  /**
   * The first pixel whose sample is at or past a position, given relative to the sample of pixel 0.
   */
  static int ceil(int subpixels) {
    return (subpixels + Corner.PIXEL - 1) >> Corner.SUBPIXEL_BITS;
  }

  boolean has(int y) {
    return y >= top && y < bottom;
  }

  /**
   * A bit for each row. Rows are few, and a loop that shifts is spared the compiler's unrolling.
   */
  long rowsFrom(int y) {
    return y < bottom ? -1L >>> (y - bottom) : 0;
  }

  /** Whether the two have spans in a row that lie end to end. */
  boolean meets(Spans other, int y) {
    return has(y) && other.has(y) && (right(y) == other.left(y) || left(y) == other.right(y));
  }

  /** Of a row that it {@link #has}. */
  int left(int y) {
    return ends[lefts + (y & (Tiling.MAX_HEIGHT - 1))];
  }

  /** Never before {@link #left}. */
  int right(int y) {
    return ends[rights + (y & (Tiling.MAX_HEIGHT - 1))];
  }

  /** Makes a part of a row's span the whole, and says how many pixels that drops. */
  int narrow(int y, int left, int right) {
    int dropped = right(y) - left(y) - (right - left);
    ends[lefts + (y & (Tiling.MAX_HEIGHT - 1))] = left;
    ends[rights + (y & (Tiling.MAX_HEIGHT - 1))] = right;
    return dropped;
  }

  /** Gives the rows that only other samples have a span that is empty, and widens no other. */
  void padRows() {
    for (int y = firstRow; y <= lastRow; y = y + 1 == top ? Math.max(top, bottom) : y + 1) {
      if (!has(y)) {
        narrow(y, most, least);
      }
    }
  }

  /**
   * Traces an outline of a {@link Bin} through some columns of a tile, at the sample with this
   * offset from its pixel's corner.
   */
  void trace(
      int[] outlines,
      int at,
      int left,
      int right,
      int tileTop,
      int tileBottom,
      int sampleX,
      int sampleY) {
    int x0 = outlines[at] - sampleX;
    int y0 = outlines[at + 1] - sampleY;
    int x1 = outlines[at + 2] - sampleX;
    int y1 = outlines[at + 3] - sampleY;
    int x2 = outlines[at + 4] - sampleX;
    int y2 = outlines[at + 5] - sampleY;
    int first = outlines[at + Bin.FIRST_PIXEL];
    int last = outlines[at + Bin.LAST_PIXEL];
    least = Math.max(left, Facet.x(first));
    most = Math.min(right, Facet.x(last) + 1);
    firstRow = Math.max(tileTop, Facet.y(first));
    lastRow = Math.min(tileBottom - 1, Facet.y(last));
    top = Math.max(firstRow, ceil(y0));
    bottom = Math.min(lastRow + 1, ceil(y2));
    tall.set(x0, y0, x2 - x0, y2 - y0);
    upper.set(x0, y0, x1 - x0, y1 - y0);
    lower.set(x1, y1, x2 - x1, y2 - y1);
    walk(ceil(y1));
  }

  private void walk(int middle) {
    long onTall = tall.at(top);
    long onUpper = upper.at(top);
    long onLower = lower.at(top);
    long tallStep = tall.step;
    long upperStep = upper.step;
    long lowerStep = lower.step;
    long rows = rowsFrom(top);
    for (int y = top; rows != 0; rows >>>= 1, y++) {
      // Chooses without a branch, which small triangles would mispredict.
      long above = ((long) y - middle) >> 63;
      int one = (int) (onTall >> FRACTION);
      int other = (int) (((onUpper & above) | (onLower & ~above)) >> FRACTION);
      int left = Math.min(most, Math.max(least, Math.min(one, other)));
      ends[lefts + (y & (Tiling.MAX_HEIGHT - 1))] = left;
      ends[rights + (y & (Tiling.MAX_HEIGHT - 1))] =
          Math.max(left, Math.min(most, Math.max(one, other)));
      onTall += tallStep;
      onUpper += upperStep;
      onLower += lowerStep;
    }
  }
}
