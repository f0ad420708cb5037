package dev.spirvana.raster.internal;

import dev.spirvana.ir.Address;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.program.Invocation;
import dev.spirvana.raster.Blend;
import dev.spirvana.raster.LogicOp;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.resource.Channel;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.ImageView;
import dev.spirvana.resource.TexelCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Blends one of a fragment shader's outputs into its attachment. */
record ColorOutput(
    int location,
    Attachment attachment,
    Blend blend,
    Blend.Constant constant,
    @Nullable LogicOp logicOp) {
  static ColorOutput of(int location, ImageView view, PipelineState state) {
    Format format = view.image().format();
    Blend blend = state.blend(location);
    boolean blends = state.logicOp() == null && !format.isInteger() && format.valueWords() == 4;
    boolean bitwise =
        format.isInteger()
            || format.encoding() == Channel.Encoding.UNORM
            || format.encoding() == Channel.Encoding.SNORM;
    return new ColorOutput(
        location,
        Attachment.of(FragmentLanes.FIRST_COLOR + location, view),
        blends ? blend : Blend.OFF.withWriteMask(blend.writeMask()),
        state.blendConstant(),
        bitwise ? state.logicOp() : null);
  }

  /** Whether only the last fragment of a sample shows. */
  boolean overwrites() {
    return logicOp == null && !blends();
  }

  /** Whether a new texel depends on the old one. */
  boolean reads() {
    return !overwrites() || Arrays.stream(keptBits()).anyMatch(bits -> bits != 0);
  }

  private boolean blends() {
    return !blend.color().equals(Blend.Equation.REPLACE)
        || !blend.alpha().equals(Blend.Equation.REPLACE);
  }

  private boolean subtracts() {
    return Stream.of(blend.color().operator(), blend.alpha().operator())
        .anyMatch(Set.of(Blend.Operator.SUBTRACT, Blend.Operator.REVERSE_SUBTRACT)::contains);
  }

  void write(Invocation invocation, Ports outputs, Coverage coverage, boolean alphaToOne) {
    Builder builder = invocation.builder();
    Format format = attachment.format();

    List<Int> color = read(invocation, outputs, 4 * location, alphaToOne);
    List<Int> second = read(invocation, outputs, 4 * location + Port.SECOND_SOURCE, alphaToOne);
    int[] kept = keptBits();

    for (int slot = 0; slot < coverage.lanes().slots(); slot++) {
      List<Address> addresses = attachment.locate(coverage.lanes(), builder, slot);
      List<Int> old =
          reads()
              ? addresses.stream().map(Address::load).toList()
              : Collections.nCopies(kept.length, builder.integer(0));
      List<Int> texel =
          TexelCodec.encode(
              format,
              blends() ? blend(color, second, TexelCodec.decode(format, old)) : color,
              blends() && !subtracts());
      for (int plane = 0; plane < kept.length; plane++) {
        Int word =
            logicOp == null
                ? texel.get(plane)
                : Blending.logic(logicOp, texel.get(plane), old.get(plane))
                    .and(-1 >>> Math.max(0, 32 * (plane + 1) - 8 * format.bytes()));
        addresses
            .get(plane)
            .store(coverage.has(slot), word.and(~kept[plane]).or(old.get(plane).and(kept[plane])));
      }
    }
  }

  /** For each word of a texel, the bits that the write mask protects. */
  private int[] keptBits() {
    int[] kept = new int[attachment.format().words()];
    for (Channel channel : attachment.format().channels()) {
      boolean sharedExponent = attachment.format() == Format.E5B9G9R9_UFLOAT_PACK32;
      if ((blend.writeMask() & (sharedExponent ? 7 : 1 << channel.component())) == 0) {
        for (int bit = 0; bit < channel.bits(); bit += 32) {
          kept[(channel.offset() + bit) / 32] |= Attachment.mask(channel);
        }
      }
    }
    return kept;
  }

  /** The words of an output. Components that the shader lacks are 0, and alpha 1. */
  private List<Int> read(Invocation invocation, Ports outputs, int firstKey, boolean alphaToOne) {
    Format format = attachment.format();
    List<Int> value = new ArrayList<>();
    for (int word = 0; word < format.valueWords(); word++) {
      boolean alpha = word == 3 && format.valueWords() == 4;
      int row = alpha && alphaToOne && !format.isInteger() ? -1 : outputs.row(firstKey + word);
      int absent = !alpha ? 0 : format.isInteger() ? 1 : Float.floatToRawIntBits(1);
      value.add(row < 0 ? invocation.builder().integer(absent) : outputs.get(row).read(invocation));
    }
    return value;
  }

  private List<Int> blend(List<Int> color, List<Int> second, List<Int> destination) {
    Builder builder = color.get(0).builder();
    List<Int> fixed =
        Stream.of(constant.red(), constant.green(), constant.blue(), constant.alpha())
            .map(value -> builder.real(value).bits())
            .toList();
    Blending operands =
        new Blending(
            clamp(color),
            clamp(second),
            destination.stream().map(Int::asReal).toList(),
            clamp(fixed));
    return IntStream.range(0, 4)
        .mapToObj(i -> operands.apply(i < 3 ? blend.color() : blend.alpha(), i).bits())
        .toList();
  }

  /** A fixed-point attachment blends only what it could hold. */
  private List<Real> clamp(List<Int> words) {
    return words.stream()
        .map(word ->
            switch (attachment.format().encoding()) {
              case UNORM, SRGB -> word.asReal().clamp(0, 1);
              case SNORM -> word.asReal().clamp(-1, 1);
              default -> word.asReal();
            })
        .toList();
  }
}
