package dev.spirvana.debugger.value;

import dev.spirvana.batch.Formula;
import dev.spirvana.batch.Region;
import dev.spirvana.model.Type;
import dev.spirvana.program.Signature;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.TexelCodec;
import dev.spirvana.spirv.Dim;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Images as values: indexed by x, y, z or layer, and sample, as far as they have those axes. */
public final class Texels implements LiveValue {
  private static final Map<Format, Formula> DECODERS = new EnumMap<>(Format.class);

  private final Type.Image type;
  private final Format format;
  private final List<Integer> extents;
  private final Function<List<Integer>, int[]> packed;

  private Texels(
      Type.Image type,
      Format format,
      List<Integer> extents,
      Function<List<Integer>, int[]> packed) {
    this.type = type;
    this.format = format;
    this.extents = extents;
    this.packed = packed;
  }

  /** The first level that a descriptor shows. */
  public static Texels of(Type.Image type, Signature.ImageShape shape, Region region) {
    Format format = shape.format();
    if (type.dim() == Dim.Buffer) {
      return new Texels(
          type,
          format,
          List.of((int) (region.bytes() / format.bytes())),
          at -> bufferTexel(format, region, at.get(0)));
    }
    int level = shape.baseLevel();
    Image image =
        new Image(
            region.words(),
            format,
            shape.baseLayer() + shape.layers(),
            level + shape.levels(),
            shape.samples());
    boolean layered = type.arrayed() || type.dim() == Dim.Cube;
    List<Integer> extents =
        new ArrayList<>(
            List.of(image.width(level), image.height(level), image.depth(level))
                .subList(0, type.axes()));
    if (layered) {
      extents.add(shape.layers());
    }
    if (type.multisampled()) {
      extents.add(shape.samples());
    }
    return new Texels(
        type,
        format,
        extents,
        at -> {
          int y = type.axes() > 1 ? at.get(1) : 0;
          int z = type.axes() > 2 ? at.get(2) : 0;
          int sample = type.multisampled() ? at.getLast() : 0;
          int layer = shape.baseLayer() + (layered ? at.get(type.axes()) : 0);
          int first = image.index(at.get(0), y, z, sample, layer, level);
          return IntStream.range(0, format.words())
              .map(i -> region.get(first + i * image.planeStride()))
              .toArray();
        });
  }

  private static int[] bufferTexel(Format format, Region region, int index) {
    int[] words = new int[format.words()];
    for (int i = 0; i < format.bytes(); i++) {
      int at = index * format.bytes() + i;
      words[i / 4] |= ((region.get(at / 4) >>> (8 * (at % 4))) & 0xff) << (8 * (i % 4));
    }
    return words;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public int length() {
    return extents.get(0);
  }

  @Override
  public LiveValue child(int index) {
    return slice(List.of(index));
  }

  private LiveValue slice(List<Integer> at) {
    if (at.size() < extents.size()) {
      return new Parts(
          new Type.Nothing(),
          extents.get(at.size()),
          i -> slice(Stream.concat(at.stream(), Stream.of(i)).toList()));
    }
    Type.Scalar component = new Type.Scalar(type.texel().kind(), 8 * format.valueWords());
    return Stored.of(new Type.Vector(component, 4), decode(format, packed.apply(at)));
  }

  private static synchronized int[] decode(Format format, int[] texel) {
    return DECODERS
        .computeIfAbsent(
            format, _ -> new Formula(format.words(), words -> TexelCodec.decode(format, words)))
        .apply(texel);
  }

  @Override
  public String text() {
    return "<"
        + format
        + " "
        + extents.stream().map(String::valueOf).collect(Collectors.joining("x"))
        + ">";
  }
}
