package dev.spirvana.raster.internal;

import dev.spirvana.raster.Framebuffer;

/**
 * How the framebuffer is cut into tiles. They are wide, so that large primitives give long runs of
 * consecutive pixels.
 *
 * @param rowShift the logarithm of a tile's height
 */
record Tiling(int rowShift) {
  static final int COLUMN_SHIFT = 10;
  static final int WIDTH = 1 << COLUMN_SHIFT;

  /** The columns that are shaded together for a shader whose reads cut across a texture's rows. */
  static final int BLOCK = 128;

  static final int MAX_HEIGHT = 64;

  static final Tiling HIGHEST = new Tiling(Integer.numberOfTrailingZeros(MAX_HEIGHT));

  /** A full-screen pass has no more primitives than this. */
  private static final int FEW_PRIMITIVES = 2;

  /** Lower tiles share work more evenly between threads; higher ones cut fewer primitives. */
  static Tiling of(Framebuffer target, long primitives, int threads) {
    int bands = primitives <= FEW_PRIMITIVES ? 128 : Math.min(128, 8 * threads);
    int height = Math.max(8, Math.min(MAX_HEIGHT, target.height() / bands));
    return new Tiling(31 - Integer.numberOfLeadingZeros(height));
  }
}
