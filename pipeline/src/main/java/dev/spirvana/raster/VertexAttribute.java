package dev.spirvana.raster;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Format;

/**
 * Where a vertex shader's input location gets its values.
 *
 * @param buffer which of the {@link Draw#vertexBuffers} holds them
 * @param offset the bytes before the first value
 * @param stride the bytes from one value to the next
 * @param divisor how many instances share a value; 0 for a value per vertex
 */
public record VertexAttribute(
    int location, int buffer, Format format, int offset, int stride, int divisor) {
  public VertexAttribute {
    if ((location | buffer | offset | stride | divisor) < 0) {
      throw new InvalidInputException(
          "the numbers of the vertex attribute at location " + location + " must not be negative");
    }
  }

  /** A value for each vertex, tightly packed in a buffer of its own. */
  public static VertexAttribute packed(int location, int buffer, Format format) {
    return new VertexAttribute(location, buffer, format, 0, format.bytes(), 0);
  }
}
