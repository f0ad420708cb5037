package dev.spirvana.conformance.internal.run;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Channel;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Copies between a script's bytes and the first level of an image. Bytes hold one sample of each
 * texel: the first is read, and all are written.
 */
record TexelTransfer(BufferSpec spec, Buffer buffer, Image image) {
  /**
   * Some bits of each texel, and where they are in the bytes.
   *
   * @param bit their offset in the texel
   * @param first the offset of the first texel's bytes
   */
  private record Piece(int bit, int bytes, int first, int stride) {
    int mask() {
      return (-1 >>> (32 - 8 * bytes)) << (bit % 32);
    }
  }

  private List<Piece> pieces() {
    Format format = image.format();
    int stride = spec.type().stride();
    if (spec.hasStencilPlane()) {
      Channel depth = format.channel(0).orElseThrow();
      Channel stencil = format.channel(1).orElseThrow();
      return List.of(
          new Piece(depth.offset(), depth.bits() / 8, 0, stride),
          new Piece(stencil.offset(), 1, spec.count() * stride, 1));
    }
    return IntStream.range(0, format.words())
        .mapToObj(i -> new Piece(32 * i, Math.min(4, format.bytes() - 4 * i), 4 * i, stride))
        .toList();
  }

  /** The slices of a 3D image go on counting rows. */
  private int start(Piece piece, int sample, int row) {
    return image.index(0, row, 0, sample, 0, 0) + piece.bit() / 32 * image.planeStride();
  }

  void toBuffer() {
    int[] words = image.words();
    for (Piece piece : pieces()) {
      for (int i = 0, row = 0; i < spec.count(); row++) {
        for (int at = start(piece, 0, row), end = at + image.width(0); at < end; at++, i++) {
          buffer.set(
              piece.first() + i * piece.stride(), piece.bytes(), words[at] >>> (piece.bit() % 32));
        }
      }
    }
  }

  void toImage() {
    int[] words = image.words();
    for (Piece piece : pieces()) {
      for (int sample = 0; sample < image.samples(); sample++) {
        for (int i = 0, row = 0; i < spec.count(); row++) {
          for (int at = start(piece, sample, row), end = at + image.width(0); at < end; at++, i++) {
            int bits = (int) buffer.get(piece.first() + i * piece.stride(), piece.bytes());
            words[at] = (words[at] & ~piece.mask()) | (bits << (piece.bit() % 32));
          }
        }
      }
    }
  }
}
