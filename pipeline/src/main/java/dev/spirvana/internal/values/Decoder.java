package dev.spirvana.internal.values;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.model.Layout;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import dev.spirvana.resource.Sampler;
import dev.spirvana.spirv.Dim;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Reads a shader's memory back as plain data, which is valid input again.
 *
 * @param compact whether large buffers and images become Base64
 */
public record Decoder(ShaderModule module, Bindings bindings, boolean compact) {
  static final Type.Scalar ADDRESS = new Type.Scalar(Type.Kind.UINT, 64);

  private static final int MOST_SPELT_BYTES = 16 << 10;
  private static final int MOST_POINTERS_IN_A_ROW = 64;

  /** A value whose words lie one after another, from {@code start} on. */
  public Object words(Type type, int[] words, int start) {
    return read(
        Layout.packed(type), new Region(words, start, 4L * type.words(), false), 0, Set.of());
  }

  /** The contents of what a resource variable is bound to. */
  public Object resource(Variable variable) {
    List<Descriptor> descriptors = bindings.get(variable);
    List<Object> elements =
        descriptors.stream().map(descriptor -> descriptor(variable, descriptor)).toList();
    return nest(variable.type(), elements);
  }

  private static Object nest(Type type, List<Object> elements) {
    if (!(type instanceof Type.Array)) {
      return elements.get(0);
    }
    int each = type.child(0).flatLength();
    return lazily(
        elements.size() / each,
        i -> nest(type.child(0), elements.subList(i * each, (i + 1) * each)));
  }

  private Object descriptor(Variable variable, Descriptor descriptor) {
    Type type = variable.element();
    if (descriptor instanceof Sampler sampler) {
      return Samplers.write(sampler);
    } else if (descriptor instanceof Descriptor.TexelBuffer buffer) {
      int[] packed = new Texels(buffer.format()).fromBuffer(buffer.range());
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("format", buffer.format().name());
      fields.put("size", List.of(packed.length / buffer.format().words()));
      return withContents(fields, level(buffer.format(), packed));
    } else if (descriptor instanceof Descriptor.Texture texture) {
      Map<String, Object> fields =
          image(
              type instanceof Type.SampledImage sampled ? sampled.image() : (Type.Image) type,
              texture.view());
      if (type instanceof Type.SampledImage) {
        fields.put("sampler", Samplers.write(texture.sampler()));
      }
      return fields;
    }
    Descriptor.BufferRange range = (Descriptor.BufferRange) descriptor;
    if (compact && range.size() > MOST_SPELT_BYTES && bindings.addressed().isEmpty()) {
      return Map.of(Encoder.BYTES, base64(range));
    }
    return read(module.layout(type, variable.storage()), range.region(), 0, Set.of());
  }

  private Map<String, Object> image(Type.Image type, ImageView view) {
    Image image = view.image();
    int base = view.baseLevel();
    List<Object> size =
        new ArrayList<>(
            List.of(image.width(base), image.height(base), image.depth(base))
                .subList(0, type.axes()));
    if (type.arrayed() || type.dim() == Dim.Cube || view.layers() > 1) {
      size.add(view.layers());
    }
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("format", image.format().name());
    fields.put("size", size);
    if (image.samples() > 1) {
      fields.put("samples", image.samples());
    }
    List<Object> levels = new ArrayList<>();
    for (int level = base; level < base + view.levels(); level++) {
      int[] packed = image.readPacked(level);
      int layer = packed.length / image.layers();
      levels.add(
          level(
              image.format(),
              Arrays.copyOfRange(
                  packed, view.baseLayer() * layer, (view.baseLayer() + view.layers()) * layer)));
    }
    withContents(fields, levels.remove(0));
    if (!levels.isEmpty()) {
      fields.put("mipmaps", levels);
    }
    return fields;
  }

  private static Map<String, Object> withContents(Map<String, Object> fields, Object level) {
    fields.put(level instanceof String ? "bytes" : "texels", level);
    return fields;
  }

  private Object level(Format format, int[] packed) {
    Texels texels = new Texels(format);
    return compact && packed.length > MOST_SPELT_BYTES / 16
        ? base64(texels.toBuffer(packed).whole())
        : texels.unpack(packed);
  }

  private static String base64(Descriptor.BufferRange range) {
    int from = (int) range.offset();
    return Base64.getEncoder()
        .encodeToString(
            Arrays.copyOfRange(range.buffer().toBytes(), from, from + (int) range.size()));
  }

  /**
   * Reads as a shader does, with zeros out of bounds. {@code followed} holds the pointers that led
   * here.
   */
  private Object read(Layout layout, Region region, int offset, Set<Long> followed) {
    Type type = layout.type();
    if (type instanceof Type.Scalar scalar) {
      return scalar.decode(bits(region, offset, scalar.width()));
    } else if (type instanceof Type.Pointer) {
      return pointee(type, bits(region, offset, 64), followed);
    } else if (type instanceof Type.Struct struct) {
      Map<String, Object> members = new LinkedHashMap<>();
      for (String name : Steps.members(struct)) {
        int index = members.size();
        members.put(
            name, read(layout.child(index), region, offset + layout.offset(index), followed));
      }
      return members;
    } else if (!(type instanceof Type.Array) && type.length() == 0) {
      return Plain.NULL;
    }
    int stride = Math.max(1, layout.stride());
    int length =
        Steps.isRuntimeArray(type)
            ? (int) Math.max(0, (region.bytes() - offset) / stride)
            : type.length();
    Layout element = layout.child(0);
    return lazily(length, i -> read(element, region, offset + i * stride, followed));
  }

  private static long bits(Region region, int offset, int width) {
    long low = Integer.toUnsignedLong(region.get(offset / 4));
    return width == 64 ? low | (long) region.get(offset / 4 + 1) << 32 : low >>> (8 * (offset % 4));
  }

  /**
   * What a pointer leads to; the bare address if that is no buffer's start, or would close a loop.
   */
  private Object pointee(Type pointer, long address, Set<Long> followed) {
    long index = (address >>> 32) - Batch.FIRST_ADDRESSED;
    if (index < 0
        || index >= bindings.addressed().size()
        || (int) address != 0
        || followed.contains(address)
        || followed.size() > MOST_POINTERS_IN_A_ROW) {
      return address == 0 ? Plain.NULL : ADDRESS.decode(address);
    }
    Set<Long> longer = new HashSet<>(followed);
    longer.add(address);
    return read(
        Layout.explicit(module.pointee(pointer)),
        bindings.addressed().get((int) index).whole().region(),
        0,
        longer);
  }

  /**
   * A list whose elements are made when they are read, so that a large buffer is never all boxed.
   */
  static List<Object> lazily(int size, IntFunction<Object> element) {
    return new AbstractList<>() {
      @Override
      public Object get(int index) {
        return element.apply(Objects.checkIndex(index, size));
      }

      @Override
      public int size() {
        return size;
      }
    };
  }
}
