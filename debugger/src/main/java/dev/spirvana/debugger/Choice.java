package dev.spirvana.debugger;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.Stage;

/**
 * One invocation of a job.
 *
 * @param x a pixel's column, a vertex's index, or the first part of a global id
 * @param y a pixel's row from the top, or a vertex's instance
 * @param z a pixel's layer
 * @param primitive whose fragment is meant where a pixel has several; -1 for the last that was
 *     written
 */
public record Choice(Kind kind, int x, int y, int z, int sample, long primitive) {
  /** What the numbers name. */
  public enum Kind {
    PIXEL,
    VERTEX,
    INVOCATION
  }

  public Choice {
    if ((x | y | z | sample) < 0) {
      throw new InvalidInputException("an invocation's coordinates must not be negative");
    }
  }

  public static Choice pixel(int x, int y) {
    return new Choice(Kind.PIXEL, x, y, 0, 0, -1);
  }

  public static Choice vertex(int index, int instance) {
    return new Choice(Kind.VERTEX, index, instance, 0, 0, -1);
  }

  /** A compute shader's global id. */
  public static Choice invocation(int x, int y, int z) {
    return new Choice(Kind.INVOCATION, x, y, z, 0, -1);
  }

  /** The same pixel, at one sample of one layer. */
  public Choice at(int sampleNumber, int layer) {
    return new Choice(kind, x, y, layer, sampleNumber, primitive);
  }

  /** The same pixel, in the fragment of one primitive, counted from 0 through all instances. */
  public Choice of(long primitiveNumber) {
    return new Choice(kind, x, y, z, sample, primitiveNumber);
  }

  static Kind kindOf(Stage stage) {
    return stage == Stage.FRAGMENT
        ? Kind.PIXEL
        : stage == Stage.VERTEX ? Kind.VERTEX : Kind.INVOCATION;
  }

  @Override
  public String toString() {
    return switch (kind) {
      case PIXEL ->
          "pixel "
              + x
              + ","
              + y
              + (sample > 0 ? ", sample " + sample : "")
              + (z > 0 ? ", layer " + z : "");
      case VERTEX -> "vertex " + x + (y > 0 ? " of instance " + y : "");
      case INVOCATION -> "invocation " + x + "," + y + "," + z;
    };
  }
}
