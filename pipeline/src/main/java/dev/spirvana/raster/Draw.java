package dev.spirvana.raster;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Buffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to draw: {@code Draw.vertices(6).withVertexBuffers(positions)}.
 *
 * @param first the first vertex or, with indices, the first index
 * @param count of vertices or indices
 */
public record Draw(
    int first,
    int count,
    int firstInstance,
    int instances,
    List<Buffer> vertexBuffers,
    @Nullable Indices indices) {
  /**
   * An index buffer.
   *
   * @param offset in bytes
   * @param bytes the size of one index: 1, 2 or 4
   * @param vertexOffset is added to each index
   */
  public record Indices(Buffer buffer, int offset, int bytes, int vertexOffset) {
    public Indices {
      if ((bytes != 1 && bytes != 2 && bytes != 4) || offset < 0 || offset % bytes != 0) {
        throw new InvalidInputException(
            "an index has 1, 2 or 4 bytes and starts at a multiple of that, not %d bytes at offset %d"
                .formatted(bytes, offset));
      }
    }

    /** 32-bit indices. */
    public static Indices of(int... indices) {
      Buffer buffer = new Buffer(4L * indices.length);
      System.arraycopy(indices, 0, buffer.words(), 0, indices.length);
      return new Indices(buffer, 0, 4, 0);
    }

    /** How many indices the buffer holds. */
    public int count() {
      return Math.max(0, buffer.size() - offset) / bytes;
    }
  }

  public Draw {
    vertexBuffers = List.copyOf(vertexBuffers);
    if ((first | count | firstInstance | instances) < 0) {
      throw new InvalidInputException("a draw's vertices and instances must not be negative");
    }
    if (indices != null && count > indices.count() - first) {
      throw new InvalidInputException(
          "cannot draw %d indices from number %d on: the index buffer holds %d"
              .formatted(count, first, indices.count()));
    }
  }

  /** One instance of the first {@code count} vertices. */
  public static Draw vertices(int count) {
    return new Draw(0, count, 0, 1, List.of(), null);
  }

  /** One instance of all the indices. */
  public static Draw indexed(Indices indices) {
    return new Draw(0, indices.count(), 0, 1, List.of(), indices);
  }

  public Draw withRange(int from, int number) {
    return new Draw(from, number, firstInstance, instances, vertexBuffers, indices);
  }

  public Draw withInstances(int from, int number) {
    return new Draw(first, count, from, number, vertexBuffers, indices);
  }

  public Draw withVertexBuffers(Buffer... buffers) {
    return new Draw(first, count, firstInstance, instances, List.of(buffers), indices);
  }
}
