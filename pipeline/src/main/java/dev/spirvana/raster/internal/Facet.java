package dev.spirvana.raster.internal;

import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.program.Harness;
import java.util.List;

/**
 * The words that say how to shade a triangle on the screen. A plane is three floats: its value at
 * the centre of the anchor pixel, and its change along x and y.
 *
 * <p>A varying is {@code v0 + s * (v1 - v0) + t * (v2 - v0)} over the corners of the whole
 * primitive, with {@code s} and {@code t} from the planes. Clipping thus never touches varyings,
 * and one that is the same at all corners comes out exact.
 */
final class Facet {
  /** A pixel; see {@link #pack}. */
  static final int ANCHOR = 0;

  /** The plane of 1 / w. */
  static final int Q = 1;

  /** The plane of s / w. For a point, s and t are the PointCoord. */
  static final int S = 4;

  /** The plane of t / w. */
  static final int T = 7;

  static final int DEPTH = 10;

  /** The w of corners 1 and 2, which turn s / w and t / w into weights with no perspective. */
  static final int CORNER_W = 13;

  /** Whether it faces the front in bit 0, and the viewport and the layer above that. */
  static final int FLAGS = 15;

  static final int PRIMITIVE_ID = 16;

  /** The number of the primitive in its job, for probes. */
  static final int ORDINAL = 17;

  /** See {@link Varying}. */
  static final int VARYINGS = 18;

  static final int VIEWPORT_SHIFT = 1;
  static final int LAYER_SHIFT = 8;

  private Facet() {}

  static int pack(int x, int y) {
    return x | (y << 16);
  }

  static int x(int pixel) {
    return pixel & 0xffff;
  }

  static int y(int pixel) {
    return pixel >>> 16;
  }

  /** Whether two facets have the same flags, and one depth and one w at every pixel of both. */
  static boolean areLevel(int[] facets, int first, int second) {
    return facets[first + FLAGS] == facets[second + FLAGS]
        && areLevelPlanes(facets, first + Q, second + Q)
        && areLevelPlanes(facets, first + DEPTH, second + DEPTH);
  }

  /** Slopes of zero change no bit of a value, unless that is a negative zero. */
  private static boolean areLevelPlanes(int[] facets, int first, int second) {
    int slopes = facets[first + 1] | facets[first + 2] | facets[second + 1] | facets[second + 2];
    return facets[first] == facets[second]
        && facets[first] >= 0
        && (slopes & Integer.MAX_VALUE) == 0;
  }

  /** The value of a plane's three words, at a position in a pixel. */
  static Real plane(Int anchor, List<Int> plane, Int x, Int y, Harness.Position.Offset offset) {
    Real dx = shift(x.minus(anchor.and(0xffff)).toFloat(), offset.x());
    Real dy = shift(y.minus(anchor.shiftRight(16)).toFloat(), offset.y());
    return dx.fma(plane.get(1).asReal(), dy.fma(plane.get(2).asReal(), plane.get(0).asReal()));
  }

  /** Adding zero to a whole number changes no bit, so it can be left out. */
  private static Real shift(Real whole, Real offset) {
    return offset.bits().node().isConstant(0) ? whole : whole.plus(offset);
  }

  static int bits(double value) {
    return Float.floatToRawIntBits((float) value);
  }
}
