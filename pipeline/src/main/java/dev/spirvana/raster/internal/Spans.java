package dev.spirvana.raster.internal;

/**
 * The pixels of each row of a tile in which a triangle covers a sample. A sample on a top or left
 * edge is inside, and one on a bottom or right edge is not. Where an edge crosses a row depends on
 * nothing but its two ends, so triangles that share it neither overlap nor leave a gap.
 */
final class Spans {
  /** Keeps the low bits of a row's number, which say where it is in {@link #ends}. */
  static final int ROW = Tiling.MAX_HEIGHT - 1;

  private static final int RIGHT = Tiling.MAX_HEIGHT;

  /** Each row's left end, and then each row's right end. */
  private final int[] ends = new int[2 * Tiling.MAX_HEIGHT];

  /** The rows that have a span, which may be empty. */
  int top;

  int bottom;

  /** No span starts before the one, or ends after the other. */
  int least;

  int most;

  /** The first pixel whose sample is at or past a position, given relative to the sample of pixel 0. */
  static int ceil(int subpixels) {
    return (subpixels + Corner.PIXEL - 1) >> Corner.SUBPIXEL_BITS;
  }

  boolean has(int y) {
    return y >= top && y < bottom;
  }

  int left(int y) {
    return Math.max(least, ends[y & ROW]);
  }

  int right(int y) {
    return Math.min(most, ends[RIGHT + (y & ROW)]);
  }

  /** Traces an outline of a {@link Bin} through a tile, at the sample with this offset from its pixel's corner. */
  void trace(int[] outlines, int at, int tileX, int tileTop, int tileBottom, int sampleX, int sampleY) {
    int x0 = outlines[at] - sampleX;
    int y0 = outlines[at + 1] - sampleY;
    int x1 = outlines[at + 2] - sampleX;
    int y1 = outlines[at + 3] - sampleY;
    int x2 = outlines[at + 4] - sampleX;
    int y2 = outlines[at + 5] - sampleY;
    int first = outlines[at + Bin.FIRST_PIXEL];
    int last = outlines[at + Bin.LAST_PIXEL];
    least = Math.max(tileX, Facet.x(first));
    most = Math.min(tileX + Tiling.WIDTH, Facet.x(last) + 1);
    top = Math.max(Math.max(tileTop, Facet.y(first)), ceil(Math.min(y0, Math.min(y1, y2))));
    bottom = Math.min(Math.min(tileBottom, Facet.y(last) + 1), ceil(Math.max(y0, Math.max(y1, y2))));
    edge(x0, y0, x1, y1);
    edge(x1, y1, x2, y2);
    edge(x2, y2, x0, y0);
  }

  /** In a clockwise outline, the edges that run down are on the right. */
  private void edge(int fromX, int fromY, int toX, int toY) {
    int up = (toY - fromY) >> 31;
    int side = RIGHT & ~up;
    int x = fromX + ((toX - fromX) & up);
    int y = Math.min(fromY, toY);
    int dx = ((toX - fromX) ^ up) - up;
    int dy = Math.abs(toY - fromY);
    int firstRow = ceil(y);
    int row = Math.max(top, firstRow);
    int end = Math.min(bottom, ceil(y + dy));
    if (row >= end) {
      return;
    }
    // The crossing is n / d for whole n and d, and its ceiling the floor of (n + d - 1/2) / d, which rounding errors cannot move.
    double inverse = 1.0 / ((double) dy * Corner.PIXEL);
    double start = ((double) (x + Corner.PIXEL) * dy + (double) (firstRow * Corner.PIXEL - y) * dx - 0.5) * inverse;
    double slope = (double) dx * Corner.PIXEL * inverse;
    double steps = row - firstRow;
    do {
      ends[side + (row & ROW)] = (int) (start + steps * slope);
      steps++;
    } while (++row < end);
  }
}
