package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.device.internal.Pool;

/**
 * What one geometry stage hands to the next: shaded vertices, and the primitives that join them.
 */
final class Primitives {
  /** Keeps the rows of one vertex out of the same cache set. */
  private static final int ROW_PADDING = 16;

  /** The output in row {@code r} of vertex {@code v} is at {@code r * stride + v}. */
  int[] words = {};

  int stride;

  /** The vertices of each primitive. */
  int[] corners = {};

  /** The PrimitiveId of each primitive. */
  int[] ids = {};

  /** The corners of one primitive. */
  int size;

  int count;

  /** Starts again, with no primitives. */
  void reset(int cornersEach) {
    size = cornersEach;
    count = 0;
  }

  void reserveVertices(int rows, int vertices) {
    stride = Batch.roundUp(vertices) + ROW_PADDING;
    words = Pool.grow(words, rows * stride);
  }

  /** Adds a primitive, and says where its corners go. */
  int add(int id) {
    ids = Pool.grow(ids, count + 1);
    corners = Pool.grow(corners, (count + 1) * size);
    ids[count] = id;
    return size * count++;
  }

  int word(int row, int vertex) {
    return words[row * stride + vertex];
  }

  float real(int row, int vertex) {
    return Float.intBitsToFloat(word(row, vertex));
  }
}
