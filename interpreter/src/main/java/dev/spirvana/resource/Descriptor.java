package dev.spirvana.resource;

import dev.spirvana.batch.Region;
import dev.spirvana.error.InvalidInputException;

/** What a shader's resource variable, or one element of an array of them, can be bound to. */
public sealed interface Descriptor
    permits Sampler, ImageView, Descriptor.BufferRange, Descriptor.TexelBuffer, Descriptor.Texture {

  /**
   * A uniform buffer, a storage buffer or push constants. The offset is a multiple of four bytes.
   */
  record BufferRange(Buffer buffer, long offset, long size) implements Descriptor {
    public BufferRange {
      if (offset < 0 || offset % 4 != 0 || size < 0 || size > buffer.size() - offset) {
        throw new InvalidInputException(
            "cannot bind %d bytes at offset %d of a buffer of %d bytes: the range must fit, and start at a multiple of 4"
                .formatted(size, offset, buffer.size()));
      }
    }

    public Region region() {
      return new Region(buffer.words(), (int) (offset / 4), size, true);
    }
  }

  /** A buffer seen as tightly packed texels. */
  record TexelBuffer(BufferRange range, Format format) implements Descriptor {}

  /** A combined image and sampler. It also serves where the shader wants only one of them. */
  record Texture(ImageView view, Sampler sampler) implements Descriptor {}
}
