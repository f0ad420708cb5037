package dev.spirvana.conformance.internal.script;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Format;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@code BUFFER} or an {@code IMAGE}: the languages let either be used as the other. Later lines
 * may still change its size, as when it becomes an attachment.
 */
public final class BufferSpec {
  private final String name;
  private final int line;
  private DataType type;
  private Extent extent = new Extent(0, 1, 1);
  private int levels = 1;
  private int samples = 1;
  private @Nullable Consumer<Buffer> contents;

  /** The elements along each axis. A plain buffer is one row. */
  public record Extent(int width, int height, int depth) {
    /** The number of elements, or 2^31 - 1 if there are more. */
    public int count() {
      return (int) ((double) width * height * depth);
    }

    @Override
    public String toString() {
      return width
          + (height * depth == 1 ? "" : " x " + height)
          + (depth == 1 ? "" : " x " + depth);
    }
  }

  public BufferSpec(String name, int line, DataType type) {
    this.name = name;
    this.line = line;
    this.type = type;
  }

  /** A buffer that holds just these numbers. */
  public static BufferSpec of(String name, int line, Values values) {
    BufferSpec buffer = new BufferSpec(name, line, values.type());
    buffer.setCount(values.elements());
    buffer.setContents(bytes -> values.writeTo(bytes, 0));
    return buffer;
  }

  public String name() {
    return name;
  }

  public int line() {
    return line;
  }

  public DataType type() {
    return type;
  }

  public void setType(DataType type) {
    this.type = type;
  }

  /** The format of its elements as texels or vertices. */
  public Format format() {
    Format format = type.format();
    if (format == null) {
      throw new InvalidInputException(
          "'"
              + name
              + "' holds matrices or structs; texels and vertices need a format, a scalar or a vector");
    }
    return format;
  }

  public Extent extent() {
    return extent;
  }

  public void setExtent(Extent extent) {
    this.extent = extent;
  }

  public int count() {
    return extent.count();
  }

  public void setCount(int count) {
    extent = new Extent(count, 1, 1);
  }

  public int levels() {
    return levels;
  }

  public void setLevels(int levels) {
    this.levels = levels;
  }

  public int samples() {
    return samples;
  }

  public void setSamples(int samples) {
    this.samples = samples;
  }

  /** Whether a byte of stencil for each texel follows all of the depths. */
  public boolean hasStencilPlane() {
    Format format = type.format();
    return format != null && format.hasDepth() && format.hasStencil();
  }

  /** Its size as a buffer, which holds the first sample of the first level. */
  public long bytes() {
    return (long) count() * (type.stride() + (hasStencilPlane() ? 1 : 0));
  }

  /** Fills a buffer of zeros with the first contents; null if they are zeros. */
  public @Nullable Consumer<Buffer> contents() {
    return contents;
  }

  public void setContents(@Nullable Consumer<Buffer> contents) {
    this.contents = contents;
  }
}
