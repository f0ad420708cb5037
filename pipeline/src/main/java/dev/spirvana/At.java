package dev.spirvana;

import dev.spirvana.error.InvalidInputException;

/**
 * Which invocation to run: a pixel, a vertex of an instance, or a compute shader's global id.
 *
 * @param width of the picture around a pixel, or 0 if there is none; for a compute shader, with
 *     {@code height} and {@code depth}, the number of workgroups
 */
public record At(int x, int y, int z, int width, int height, int depth) {
  /** The first invocation of any stage. */
  public static final At FIRST = invocation(0, 0, 0);

  public At {
    if ((x | y | z | width | height | depth) < 0) {
      throw new InvalidInputException("an invocation's coordinates and sizes must not be negative");
    }
  }

  /** The pixel whose {@code gl_FragCoord.xy} is {@code (x + 0.5, y + 0.5)}. */
  public static At pixel(int x, int y) {
    return invocation(x, y, 0);
  }

  /**
   * A pixel of a picture, as {@link Shader#render} would shade it: rows count from the top in every
   * dialect.
   */
  public static At pixel(int x, int y, int width, int height) {
    if (x >= width || y >= height) {
      throw new InvalidInputException(
          "pixel %d,%d is outside a picture of %dx%d".formatted(x, y, width, height));
    }
    return new At(x, y, 0, width, height, 0);
  }

  public static At vertex(int index) {
    return vertex(index, 0);
  }

  public static At vertex(int index, int instance) {
    return invocation(index, instance, 0);
  }

  /** A compute invocation, which runs with the rest of its workgroup. */
  public static At invocation(int x, int y, int z) {
    return new At(x, y, z, 0, 0, 0);
  }

  /** The same compute invocation, with this {@code gl_NumWorkGroups}. */
  public At inDispatch(int groupsX, int groupsY, int groupsZ) {
    return new At(x, y, z, groupsX, groupsY, groupsZ);
  }

  /** The row as the shader counts it. */
  int row(boolean bottomUp) {
    return bottomUp && height > 0 ? height - 1 - y : y;
  }
}
