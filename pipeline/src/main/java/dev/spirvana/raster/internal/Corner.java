package dev.spirvana.raster.internal;

import dev.spirvana.raster.Viewport;

/**
 * A corner of a primitive, or of what clipping leaves of it: in clip space, and then on the screen.
 */
final class Corner {
  static final int SUBPIXEL_BITS = 8;
  static final int PIXEL = 1 << SUBPIXEL_BITS;

  /** Primitives that stay within so many pixels of the origin need no clipping at the sides. */
  static final double GUARD_BAND = 2.0 * Viewport.LIMIT;

  double clipX;
  double clipY;
  double clipZ;
  double clipW;

  /** The weights of the primitive's second and third vertices. */
  double s;

  double t;

  /** In subpixels. */
  int x;

  int y;
  double depth;

  /** 1 / w. */
  double q;

  /**
   * Puts the corner on the screen. Equal corners of different primitives land on the same subpixel.
   */
  void project(Window window) {
    q = 1 / clipW;
    x = snap(clipX * q * window.scaleX() + window.offsetX());
    y = snap(clipY * q * window.scaleY() + window.offsetY());
    depth = clipZ * q * window.scaleZ() + window.offsetZ();
  }

  private static int snap(double pixels) {
    // Added to 1.5 * 2^44, a number keeps eight bits of fraction, and its low word is the
    // fixed-point value.
    return (int) Double.doubleToRawLongBits(pixels + 0x1.8p44);
  }

  boolean inGuardBand(Window window) {
    return clipW > 0
        && Math.abs(clipX * window.scaleX() + clipW * window.offsetX()) <= GUARD_BAND * clipW
        && Math.abs(clipY * window.scaleY() + clipW * window.offsetY()) <= GUARD_BAND * clipW;
  }

  /**
   * Twice the area of a triangle in subpixels: positive if it runs clockwise when y points down.
   */
  static long area(Corner a, Corner b, Corner c) {
    return (long) (b.x - a.x) * (c.y - a.y) - (long) (c.x - a.x) * (b.y - a.y);
  }
}
