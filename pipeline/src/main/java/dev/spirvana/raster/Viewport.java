package dev.spirvana.raster;

import dev.spirvana.error.InvalidInputException;

/** Where clip space lands in the framebuffer. A negative height flips the picture. */
public record Viewport(
    float x, float y, float width, float height, float minDepth, float maxDepth) {
  /** The largest distance of a viewport's edge from the origin. */
  public static final int LIMIT = 1 << 17;

  public Viewport {
    float reach =
        Math.max(
            Math.max(Math.abs(x), Math.abs(x + width)),
            Math.max(Math.abs(y), Math.abs(y + height)));
    if (!(reach <= LIMIT && width >= 0)) {
      throw new InvalidInputException(
          "a viewport's width must not be negative, and its edges must lie within "
              + LIMIT
              + " pixels of the origin");
    }
  }

  public static Viewport of(float x, float y, float width, float height) {
    return new Viewport(x, y, width, height, 0, 1);
  }
}
