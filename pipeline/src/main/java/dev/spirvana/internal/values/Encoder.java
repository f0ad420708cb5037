package dev.spirvana.internal.values;

import dev.spirvana.model.Layout;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.Sampler;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Checks plain data against a type.
 *
 * @param bottomUp whether the shader expects the bottom row of a picture first
 */
record Encoder(ShaderModule module, boolean bottomUp) {
  /** The key of an object that gives a buffer's bytes in Base64. */
  static final String BYTES = "$bytes";

  /**
   * The datum for a value. An object leaves the members that it lacks as they are in {@code old}.
   */
  Datum encode(Type type, Object value, @Nullable Datum old, Trail trail) {
    if (type instanceof Type.Scalar scalar) {
      Datum buffer =
          scalar.width() == 64 && scalar.kind() != Type.Kind.FLOAT ? buffer(value, trail) : null;
      return buffer != null ? new Datum.Pointer(buffer) : scalar(scalar, value, trail);
    } else if (type instanceof Type.Struct struct) {
      Datum buffer = struct.isBlock() ? buffer(value, trail) : null;
      return buffer != null ? buffer : struct(struct, value, old, trail);
    } else if (type instanceof Type.Pointer) {
      return pointer(type, value, trail);
    } else if (type instanceof Type.Sampler) {
      return new Datum.Bound(Samplers.read(value, Sampler.LINEAR, trail), false);
    } else if (type instanceof Type.Image image) {
      return new ImageEncoder(image, bottomUp, trail).encode(value);
    } else if (type instanceof Type.SampledImage sampled) {
      return new ImageEncoder(sampled.image(), bottomUp, trail).encode(value);
    } else if (value instanceof List<?> list) {
      return sequence(type, list, trail);
    }
    throw trail.expected(wanted(type), value);
  }

  private static Datum scalar(Type.Scalar type, Object value, Trail trail) {
    int[] words = new int[type.words()];
    Scalars.put(type, Scalars.encode(type, value, trail), words, 0);
    return new Datum.Words(words);
  }

  private static @Nullable Datum buffer(Object value, Trail trail) {
    if (value instanceof Map<?, ?> map && map.size() == 1 && map.get(BYTES) != null) {
      return new Datum.Bound(Buffer.of(base64(map.get(BYTES), trail.to(BYTES))).whole(), true);
    }
    return value instanceof Descriptor.BufferRange range ? new Datum.Bound(range, false) : null;
  }

  static byte[] base64(Object value, Trail trail) {
    if (!(value instanceof String text)) {
      throw trail.expected("Base64 text", value);
    }
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      throw trail.fail("this is not Base64: " + e.getMessage());
    }
  }

  private Datum pointer(Type type, Object value, Trail trail) {
    if (value.equals(Plain.NULL) || value instanceof Number) {
      return scalar(Decoder.ADDRESS, value instanceof Number ? value : 0, trail);
    }
    Datum buffer = buffer(value, trail);
    return new Datum.Pointer(
        buffer != null ? buffer : encode(module.pointee(type), value, null, trail));
  }

  private Datum struct(Type.Struct type, Object value, @Nullable Datum old, Trail trail) {
    List<@Nullable Datum> parts = new ArrayList<>();
    if (value instanceof Map<?, ?> members) {
      for (int i = 0; i < type.length(); i++) {
        parts.add(Datum.child(type, old, i));
      }
      for (Map.Entry<?, ?> member : members.entrySet()) {
        Trail inner = trail.to(member.getKey());
        int index = inner.within(() -> Steps.child(type, member.getKey()));
        parts.set(index, encode(type.child(index), member.getValue(), null, inner));
      }
    } else if (type.length() == 1
        && !(value instanceof List<?> list && list.size() == 1 && !isNumber(list.get(0)))
        && !(type.child(0) instanceof Type.Scalar && value instanceof List)) {
      parts.add(
          encode(
              type.child(0),
              value,
              null,
              trail)); // The block around one array need not be spelt out.
    } else if (value instanceof List<?> list && list.size() == type.length()) {
      for (int i = 0; i < list.size(); i++) {
        parts.add(encode(type.child(i), list.get(i), null, trail.to(i)));
      }
    } else {
      throw trail.expected("an object with " + String.join(", ", Steps.members(type)), value);
    }
    return new Datum.Parts(parts);
  }

  /** A vector, matrix or array: a list of its children, or of all its numbers. */
  private Datum sequence(Type type, List<?> list, Trail trail) {
    boolean open = Steps.isRuntimeArray(type);
    Type element = type.child(0);
    List<Type.Scalar> scalars =
        !list.isEmpty() && isNumber(list.get(0)) ? scalars(element) : List.of();
    int each = Math.max(1, scalars.size());
    if (open ? list.size() % each != 0 : list.size() != (long) each * type.length()) {
      throw trail.expected(
          each == 1
              ? wanted(type)
              : (open ? "a multiple of " + each : each * type.length()) + " numbers for a " + type,
          list);
    }
    if (!scalars.isEmpty()) {
      int[] words = new int[list.size() / each * element.words()];
      for (int i = 0, at = 0; i < list.size(); i++) {
        Type.Scalar scalar = scalars.get(i % each);
        at = Scalars.put(scalar, Scalars.encode(scalar, list, i, trail), words, at);
      }
      return new Datum.Words(words);
    }
    List<@Nullable Datum> parts = new ArrayList<>(list.size());
    for (int i = 0; i < list.size(); i++) {
      boolean unset =
          list.get(i).equals(Plain.NULL)
              && type instanceof Type.Array
              && !(element instanceof Type.Pointer);
      parts.add(unset ? null : encode(element, list.get(i), null, trail.to(i)));
    }
    return new Datum.Parts(parts);
  }

  private static boolean isNumber(Object value) {
    return value instanceof Number || value instanceof Boolean || value instanceof String;
  }

  /** The scalars of a type that holds nothing else; otherwise none. */
  private static List<Type.Scalar> scalars(Type type) {
    List<Type> leaves = new ArrayList<>();
    if (type.words() <= Datum.MAX_GROWTH
        && !(type instanceof Type.Struct struct && struct.isBlock())) {
      Layout.packed(type).forEachLeaf(0, (leaf, offset) -> leaves.add(leaf));
    }
    return leaves.stream().allMatch(Type.Scalar.class::isInstance)
        ? leaves.stream().map(Type::scalar).toList()
        : List.of();
  }

  private static String wanted(Type type) {
    return (Steps.isRuntimeArray(type) ? "a list" : "a list of " + type.length())
        + " for a "
        + type;
  }
}
