package dev.spirvana.raster.internal;

import org.jspecify.annotations.Nullable;

/**
 * Turns triangles, lines and points on the screen into outlines and {@link Facet}s. Lines and
 * points are two triangles.
 */
final class FacetWriter {
  private static final float MAX_SIZE = 8192;
  private static final int HALF = Corner.PIXEL / 2;

  private final SetupPlan plan;
  private final int[] vertices;
  private final @Nullable History history;
  private Bin bin;

  private Primitives source = new Primitives();
  private Window window;
  private int provoking;
  private int id;
  private int flags;
  private double bias;

  /**
   * How the weights of the second and third corner given to {@link #shade} change from one subpixel
   * to the next.
   */
  private double secondPerX;

  private double secondPerY;
  private double thirdPerX;
  private double thirdPerY;

  /**
   * The primitive's three vertices are read from {@code vertices}; a line or point repeats its
   * first.
   */
  FacetWriter(SetupPlan plan, Bin bin, int[] vertices, @Nullable History history) {
    this.plan = plan;
    this.bin = bin;
    this.vertices = vertices;
    this.history = history;
    this.window = plan.windows[0];
  }

  void writeTo(Bin next) {
    bin = next;
  }

  /** Starts a primitive, which faces the front. */
  void begin(Primitives primitives, int provokingVertex, int primitiveId, int viewport, int layer) {
    source = primitives;
    window = plan.windows[viewport];
    provoking = provokingVertex;
    id = primitiveId;
    flags = 1 | (viewport << Facet.VIEWPORT_SHIFT) | (layer << Facet.LAYER_SHIFT);
    bias = 0;
  }

  void face(boolean front, double depthBias) {
    flags &= front ? -1 : ~1;
    bias = depthBias;
  }

  /**
   * A part of a polygon with the area {@code whole}. One that snapping has turned over is dropped.
   */
  void triangle(Corner a, Corner b, Corner c, long whole) {
    long area = Corner.area(a, b, c);
    if ((area ^ whole) >= 0 && outline(a.x, a.y, b.x, b.y, c.x, c.y, window.inViewport())) {
      double inverse = 1.0 / area;
      weigh(
          (c.y - a.y) * inverse,
          (a.x - c.x) * inverse,
          (a.y - b.y) * inverse,
          (b.x - a.x) * inverse);
      shade(a, b, c);
    }
  }

  void line(Corner a, Corner b) {
    if (a.x != b.x || a.y != b.y) {
      if (plan.target.samples() == 1) {
        steppedLine(a, b);
      } else {
        rectangularLine(a, b);
      }
    }
  }

  /** A parallelogram over the columns or rows that the diamond-exit rule picks. */
  private void steppedLine(Corner a, Corner b) {
    int dx = b.x - a.x;
    int dy = b.y - a.y;
    int half = HALF * Math.round(size(plan.rasterization.lineWidth()));
    if (Math.abs(dx) >= Math.abs(dy)) {
      int from = lineEnd(a.x, a.y, dx);
      int to = lineEnd(b.x, b.y, dx);
      weigh(1.0 / dx, 0, 0, 0);
      band(a, b, from, a.y + along(from - a.x, dy, dx), to, a.y + along(to - a.x, dy, dx), 0, half);
    } else {
      int from = lineEnd(a.y, a.x, dy);
      int to = lineEnd(b.y, b.x, dy);
      weigh(0, 1.0 / dy, 0, 0);
      band(a, b, a.x + along(from - a.y, dx, dy), from, a.x + along(to - a.y, dx, dy), to, half, 0);
    }
  }

  /**
   * The pixel edge at which a line ends. An end within a pixel's diamond has not yet passed that
   * pixel.
   */
  private static int lineEnd(int major, int minor, int direction) {
    int fromCentre = (major & (Corner.PIXEL - 1)) - HALF;
    boolean inDiamond = Math.abs(fromCentre) + Math.abs((minor & (Corner.PIXEL - 1)) - HALF) < HALF;
    boolean passed = !inDiamond && fromCentre * Integer.signum(direction) > 0;
    return (major & -Corner.PIXEL) + (passed == (direction > 0) ? Corner.PIXEL : 0);
  }

  private static int along(int distance, int rise, int run) {
    return (int) Math.rint((double) distance * rise / run);
  }

  private void rectangularLine(Corner a, Corner b) {
    double dx = b.x - a.x;
    double dy = b.y - a.y;
    double square = dx * dx + dy * dy;
    double scale = HALF * size(plan.rasterization.lineWidth()) / Math.sqrt(square);
    weigh(dx / square, dy / square, 0, 0);
    band(a, b, a.x, a.y, b.x, b.y, (int) Math.rint(-dy * scale), (int) Math.rint(dx * scale));
  }

  /** Covers what lies within an offset, either way, of the segment between two positions. */
  private void band(Corner a, Corner b, int x0, int y0, int x1, int y1, int dx, int dy) {
    if (outline(x0 - dx, y0 - dy, x1 - dx, y1 - dy, x1 + dx, y1 + dy, window.inViewport())) {
      shade(a, b, a);
    }
    if (outline(x0 - dx, y0 - dy, x1 + dx, y1 + dy, x0 + dx, y0 + dy, window.inViewport())) {
      shade(a, b, a);
    }
  }

  /**
   * A square. Only a {@code primitive} point has a PointCoord; the corner of a polygon keeps its
   * weights.
   */
  void point(Corner centre, float pixels, boolean primitive) {
    int half = Math.round(HALF * size(pixels));
    weigh(0, 0, 0, 0);
    for (int side = -half; side <= half; side += 2 * half) {
      if (outline(
          centre.x - half,
          centre.y - half,
          centre.x + side,
          centre.y - side,
          centre.x + half,
          centre.y + half,
          window.scissor())) {
        int at = shade(centre, centre, centre);
        if (primitive) {
          int anchor = bin.facets[at + Facet.ANCHOR];
          double perX = centre.q * HALF / half;
          double perY = plan.openGl ? -perX : perX;
          plane(
              at + Facet.S,
              centre.q / 2 + perX * (Facet.x(anchor) + 0.5 - (double) centre.x / Corner.PIXEL),
              perX,
              0);
          plane(
              at + Facet.T,
              centre.q / 2 + perY * (Facet.y(anchor) + 0.5 - (double) centre.y / Corner.PIXEL),
              0,
              perY);
        }
      }
    }
  }

  private static float size(float pixels) {
    return pixels > 1 ? Math.min(pixels, MAX_SIZE) : 1;
  }

  private boolean outline(int x0, int y0, int x1, int y1, int x2, int y2, Box box) {
    if (history != null) {
      history.noteOutline(new int[] {x0, y0, x1, y1, x2, y2}, window.scissor());
    }
    return bin.add(x0, y0, x1, y1, x2, y2, box);
  }

  private void weigh(double bPerX, double bPerY, double cPerX, double cPerY) {
    secondPerX = bPerX;
    secondPerY = bPerY;
    thirdPerX = cPerX;
    thirdPerY = cPerY;
  }

  /** Writes the facet of the last outline, and says where it is. */
  private int shade(Corner a, Corner b, Corner c) {
    int at = bin.lastFacet();
    int[] facets = bin.facets;
    int anchorX = Math.max(0, Math.min(plan.target.width() - 1, a.x >> Corner.SUBPIXEL_BITS));
    int anchorY = Math.max(0, Math.min(plan.target.height() - 1, a.y >> Corner.SUBPIXEL_BITS));
    double dx = anchorX * Corner.PIXEL + HALF - a.x;
    double dy = anchorY * Corner.PIXEL + HALF - a.y;
    facets[at + Facet.ANCHOR] = Facet.pack(anchorX, anchorY);
    fit(at + Facet.Q, a.q, b.q, c.q, dx, dy);
    fit(at + Facet.S, a.s * a.q, b.s * b.q, c.s * c.q, dx, dy);
    fit(at + Facet.T, a.t * a.q, b.t * b.q, c.t * c.q, dx, dy);
    fit(at + Facet.DEPTH, a.depth + bias, b.depth + bias, c.depth + bias, dx, dy);
    facets[at + Facet.CORNER_W] = source.word(plan.positionRow + 3, vertices[1]);
    facets[at + Facet.CORNER_W + 1] = source.word(plan.positionRow + 3, vertices[2]);
    facets[at + Facet.FLAGS] = flags;
    facets[at + Facet.PRIMITIVE_ID] = id;
    facets[at + Facet.ORDINAL] = bin.primitives;
    copyVaryings(facets, at);
    return at;
  }

  /** The plane through three corners' values, with the anchor so many subpixels from the first. */
  private void fit(int at, double first, double second, double third, double dx, double dy) {
    double perX = (second - first) * secondPerX + (third - first) * thirdPerX;
    double perY = (second - first) * secondPerY + (third - first) * thirdPerY;
    plane(at, first + perX * dx + perY * dy, perX * Corner.PIXEL, perY * Corner.PIXEL);
  }

  private void plane(int at, double value, double perX, double perY) {
    int[] facets = bin.facets;
    facets[at] = Facet.bits(value);
    facets[at + 1] = Facet.bits(perX);
    facets[at + 2] = Facet.bits(perY);
  }

  private void copyVaryings(int[] facets, int at) {
    int[] words = source.words;
    for (int i = 0; i < plan.varyings.length; i++) {
      Varying varying = plan.varyings[i];
      int row = plan.varyingRows[i] * source.stride;
      int to = at + varying.offset();
      if (varying.flat()) {
        facets[to] = words[row + provoking];
      } else {
        int first = words[row + vertices[0]];
        float origin = Float.intBitsToFloat(first);
        facets[to] = first;
        facets[to + 1] =
            Float.floatToRawIntBits(Float.intBitsToFloat(words[row + vertices[1]]) - origin);
        facets[to + 2] =
            Float.floatToRawIntBits(Float.intBitsToFloat(words[row + vertices[2]]) - origin);
      }
    }
    for (int i : plan.halfVaryings) {
      for (int corner = 1; corner < 3; corner++) {
        facets[at + plan.varyings[i].offset() + corner] =
            source.word(plan.varyingRows[i], vertices[corner]);
      }
    }
  }
}
