package dev.spirvana.semantics.image;

import dev.spirvana.ir.Address;
import dev.spirvana.ir.Atomic;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.TexelCodec;
import dev.spirvana.semantics.Operands;
import dev.spirvana.semantics.Words;
import dev.spirvana.spirv.Dim;
import java.util.List;

/** One texel of an image or texel buffer, named by an instruction's integer coordinates. */
final class Texel {
  private final Surface surface;
  private final Format format;
  private final boolean inBuffer;
  private final Address address;
  private final Int bitOffset;

  /** Operand 1 holds the coordinates. */
  Texel(Operands in, Type.Image type, Surface surface, Int level, Int sample, List<Int> offset) {
    this.surface = surface;
    this.format = surface.shape().format();
    this.inBuffer = type.dim() == Dim.Buffer;
    List<Int> given = Words.map(in.ints(1, true), Int::low);
    List<Int> origin =
        type.dim() == Dim.SubpassData
            ? in.lowering().program().harness().pixel(in.builder())
            : offset;
    List<Int> position =
        Words.generate(
            type.axes(),
            axis -> origin.isEmpty() ? given.get(axis) : given.get(axis).plus(origin.get(axis)));
    Int zero = level.constant(0);
    if (inBuffer) {
      Int bytes = position.get(0).times(format.bytes());
      address =
          surface.word(bytes.shiftRight(2)).onlyIf(position.get(0).below(surface.bufferLength()));
      bitOffset = bytes.and(3).shiftLeft(3);
    } else {
      boolean layered = type.arrayed() || type.dim() == Dim.Cube;
      Int layer =
          type.dim() == Dim.SubpassData
              ? origin.get(2).min(surface.shape().layers() - 1)
              : layered ? given.get(type.axes()) : zero;
      address =
          surface
              .locate(position, layer, sample, level)
              .onlyIf(surface.contains(position, layer, sample, level));
      bitOffset = zero;
    }
  }

  /** The decoded value. Out of bounds, it is that of a texel whose bits are zero. */
  List<Int> read() {
    return TexelCodec.decode(format, inBuffer ? readFromBuffer() : surface.load(address));
  }

  private List<Int> readFromBuffer() {
    return Words.generate(
        format.words(),
        i -> {
          Int low = address.plus(i).load();
          return format.bytes() % 4 == 0
              ? low
              : low.withHigh(address.plus(i + 1).load()).shiftRight(bitOffset).low();
        });
  }

  void write(Bool mask, List<Int> value) {
    List<Int> words = TexelCodec.encode(format, value);
    if (!inBuffer) {
      surface.store(address, mask, words);
      return;
    }
    for (int i = 0; i < words.size(); i++) {
      if (format.bytes() % 4 == 0) {
        address.plus(i).store(mask, words.get(i));
      } else {
        Int bits = words.get(i).widen(false).shiftLeft(bitOffset);
        Int field =
            bits.constant(-1L >>> (64 - 8 * Math.min(4, format.bytes() - 4 * i)))
                .shiftLeft(bitOffset);
        address.plus(i).update(Atomic.INSERT, mask, bits.low(), field.low());
        address
            .plus(i + 1)
            .update(Atomic.INSERT, mask.and(field.high().nonZero()), bits.high(), field.high());
      }
    }
  }

  /** For atomics: the region, the index, and the distance to the high word of a 64-bit texel. */
  List<Int> pointer() {
    return List.of(
        address.region(),
        address.index().plus(address.displacement()),
        inBuffer ? bitOffset.constant(1) : surface.planeStride());
  }
}
