package dev.spirvana.internal.values;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.Heap;
import dev.spirvana.model.Layout;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Descriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays data out for one job. What is unset becomes zero. */
record Memory(ShaderModule module, Bindings bindings) {

  /** Binds a resource, unless it is an image or sampler that is unset. */
  void bind(Variable variable, @Nullable Datum datum) {
    List<Descriptor> descriptors =
        Heap.fit(
            () -> module.name() + ": " + variable.describe(), () -> descriptors(variable, datum));
    if (!descriptors.isEmpty()) {
      bindings.bind(variable, descriptors);
    }
  }

  /** Elements that nothing is known to read may be unset; any other can stand in for them. */
  private List<Descriptor> descriptors(Variable variable, @Nullable Datum datum) {
    List<@Nullable Descriptor> elements = new ArrayList<>();
    collect(variable, variable.type(), datum, elements);
    return elements.stream()
        .filter(Objects::nonNull)
        .findFirst()
        .map(spare -> elements.stream().map(element -> element != null ? element : spare).toList())
        .orElse(List.of());
  }

  private void collect(
      Variable variable, Type type, @Nullable Datum datum, List<@Nullable Descriptor> elements) {
    if (type instanceof Type.Array) {
      for (int i = 0; i < Math.max(type.length(), Datum.count(type, datum)); i++) {
        collect(variable, type.child(0), Datum.child(type, datum, i), elements);
      }
    } else if (datum instanceof Datum.Bound bound) {
      elements.add(
          bound.owned() && variable.isWritableResource()
              ? copy(bound.descriptor())
              : bound.descriptor());
    } else if (type instanceof Type.Image
        || type instanceof Type.SampledImage
        || type instanceof Type.Sampler) {
      elements.add(null);
    } else {
      elements.add(buffer(module.layout(type, variable.storage()), datum).whole());
    }
  }

  /** A copy of a descriptor that was made from data, and so covers all of its storage. */
  private static Descriptor copy(Descriptor descriptor) {
    if (descriptor instanceof Descriptor.Texture texture) {
      return new Descriptor.Texture(Images.copy(texture.view().image()).whole(), texture.sampler());
    } else if (descriptor instanceof Descriptor.TexelBuffer texels) {
      return new Descriptor.TexelBuffer(copy(texels.range()), texels.format());
    }
    return copy((Descriptor.BufferRange) descriptor);
  }

  private static Descriptor.BufferRange copy(Descriptor.BufferRange range) {
    return Buffer.of(range.buffer().toBytes()).whole();
  }

  /** A value's words, in the order of {@link Type}. */
  int[] words(Type type, @Nullable Datum datum) {
    return buffer(Layout.packed(type), datum).words();
  }

  private Buffer buffer(Layout layout, @Nullable Datum datum) {
    Buffer buffer = new Buffer(size(layout, datum));
    write(layout, datum, buffer, 0);
    return buffer;
  }

  private static long size(Layout layout, @Nullable Datum datum) {
    Type type = layout.type();
    if (Steps.isRuntimeArray(type)) {
      return (long) Datum.count(type, datum) * layout.stride();
    }
    int last = type instanceof Type.Struct ? type.length() - 1 : -1;
    return Math.max(
        layout.size(),
        last < 0
            ? 0
            : layout.offset(last) + size(layout.child(last), Datum.child(type, datum, last)));
  }

  private void write(Layout layout, @Nullable Datum datum, Buffer buffer, int offset) {
    Type type = layout.type();
    if (datum instanceof Datum.Parts composite) {
      for (int i = 0; i < composite.parts().size(); i++) {
        write(layout.child(i), composite.parts().get(i), buffer, offset + layout.offset(i));
      }
    } else if (datum instanceof Datum.Pointer pointer) {
      put(buffer, offset, 64, address(type, pointer.target()));
    } else if (datum instanceof Datum.Words whole) {
      boolean array = type instanceof Type.Array;
      write(
          array ? layout.child(0) : layout,
          array ? layout.stride() : 0,
          whole.words(),
          buffer,
          offset);
    }
  }

  /** Writes one element after another, until the words run out. */
  private static void write(Layout element, int stride, int[] words, Buffer buffer, int offset) {
    List<Type.Scalar> scalars = new ArrayList<>();
    IntStream.Builder places = IntStream.builder();
    element.forEachLeaf(
        0,
        (leaf, place) -> {
          scalars.add(leaf instanceof Type.Pointer ? Decoder.ADDRESS : leaf.scalar());
          places.add(place);
        });
    int[] offsets = places.build().toArray();
    for (int at = 0, start = offset; at < words.length; start += stride) {
      for (int i = 0; i < offsets.length; i++) {
        Type.Scalar scalar = scalars.get(i);
        put(buffer, start + offsets[i], scalar.width(), Scalars.get(scalar, words, at));
        at += scalar.words();
      }
    }
  }

  private static void put(Buffer buffer, int offset, int width, long bits) {
    if (offset < 0 || offset > buffer.size() - width / 8) {
      throw new InvalidInputException(
          "the module's offsets and strides put a value outside its own block");
    } else if (width == 32 && offset % 4 == 0) {
      buffer.words()[offset / 4] = (int) bits;
    } else {
      buffer.set(offset, width / 8, bits);
    }
  }

  private long address(Type pointer, Datum target) {
    if (target instanceof Datum.Bound bound
        && bound.descriptor() instanceof Descriptor.BufferRange range) {
      return bindings.addressOf((bound.owned() ? copy(range) : range).buffer()) + range.offset();
    }
    return bindings.addressOf(buffer(Layout.explicit(module.pointee(pointer)), target));
  }
}
