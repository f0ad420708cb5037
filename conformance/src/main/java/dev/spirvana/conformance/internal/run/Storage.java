package dev.spirvana.conformance.internal.run;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Image;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The contents of one of a script's buffers, as bytes and as an image. Each form is made when first
 * needed and then stays the same object; it is brought up to date only after the other was written.
 */
final class Storage {
  private final BufferSpec spec;
  private final LongConsumer reserve;
  private @Nullable Buffer buffer;
  private @Nullable Image image;
  private boolean bufferStale;
  private boolean imageStale;

  /** {@code reserve} is told of each allocation's bytes beforehand. */
  Storage(BufferSpec spec, LongConsumer reserve) {
    this.spec = spec;
    this.reserve = reserve;
    this.imageStale = spec.contents() != null;
  }

  Buffer buffer(boolean write) {
    if (buffer == null) {
      reserve.accept(spec.bytes());
      buffer = new Buffer(spec.bytes());
      Consumer<Buffer> contents = spec.contents();
      if (contents != null) {
        contents.accept(buffer);
      }
    }
    if (bufferStale && image != null) {
      new TexelTransfer(spec, buffer, image).toBuffer();
    }
    bufferStale = false;
    imageStale |= write;
    return buffer;
  }

  Image image(boolean write) {
    Image texels = image != null ? image : newImage();
    image = texels;
    if (imageStale) {
      new TexelTransfer(spec, buffer(false), texels).toImage();
    }
    imageStale = false;
    bufferStale |= write;
    return texels;
  }

  private Image newImage() {
    BufferSpec.Extent extent = spec.extent();
    if (extent.count() == 0) {
      throw new InvalidInputException(
          "'"
              + spec.name()
              + "' has no size; give it a WIDTH and a HEIGHT, or bind it as an attachment");
    }
    reserve.accept(
        4L * extent.count() * spec.format().words() * spec.samples() * Math.min(2, spec.levels()));
    return new Image(
        spec.format(),
        extent.width(),
        extent.height(),
        extent.depth(),
        1,
        spec.levels(),
        spec.samples());
  }
}
