package dev.spirvana.internal.values;

import dev.spirvana.Picture;
import dev.spirvana.Value;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.Sampler;
import java.awt.image.BufferedImage;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Values as JSON has them: numbers, booleans, strings, lists, maps by name and {@link #NULL}.
 * Resources may stand among them, as a {@link Descriptor}, a {@link Picture} or a picture's {@link
 * Path}.
 */
public final class Plain {
  /** Stands for null, which lists and maps here never hold. */
  public static final Object NULL = Null.INSTANCE;

  private static final int MAX_DEPTH = 256;

  private enum Null {
    INSTANCE
  }

  private Plain() {}

  /** The numbers of a primitive array, unboxed until they are read. */
  static final class Primitives extends AbstractList<Object> {
    final Object array;

    private Primitives(Object source) {
      int length = Array.getLength(source);
      array = Array.newInstance(source.getClass().getComponentType(), length);
      System.arraycopy(source, 0, array, 0, length);
    }

    @Override
    public Object get(int index) {
      return Array.get(array, index);
    }

    @Override
    public int size() {
      return Array.getLength(array);
    }
  }

  /** A snapshot of a Java value. Buffers and images are shared, and not copied. */
  public static Object of(@Nullable Object value) {
    return of(value, 0);
  }

  /** A snapshot of one argument or, if more follow, of the list of them all. */
  public static Object ofArguments(Object first, Object[] more) {
    return of(
        more.length == 0 ? first : Stream.concat(Stream.of(first), Arrays.stream(more)).toList());
  }

  /** The texels of an image; any other value as it is. */
  public static Object contents(Object value) {
    return value instanceof Map<?, ?> image && image.get("format") instanceof String
        ? Objects.requireNonNull(image.get("texels"))
        : value;
  }

  private static Object of(@Nullable Object value, int depth) {
    if (depth > MAX_DEPTH) {
      throw new InvalidInputException("a value holds itself, or nests deeper than " + MAX_DEPTH);
    } else if (value == null || value instanceof Null) {
      return NULL;
    } else if (value instanceof Number
        || value instanceof Boolean
        || value instanceof String
        || value instanceof Descriptor
        || value instanceof Picture
        || value instanceof Path
        || value instanceof Primitives) {
      return value;
    } else if (value instanceof Buffer buffer) {
      return buffer.whole();
    } else if (value instanceof Image image) {
      return image.whole();
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof Value result) {
      return of(result.toJava(), depth + 1);
    } else if (value.getClass().isArray()) {
      return value instanceof Object[] objects
          ? of(Arrays.asList(objects), depth)
          : new Primitives(value);
    } else if (value instanceof Collection<?> elements) {
      List<Object> list = new ArrayList<>(elements.size());
      for (Object element : elements) {
        list.add(of(element, depth + 1));
      }
      return list;
    } else if (value instanceof Map<?, ?> entries) {
      Map<String, Object> map = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        map.put(String.valueOf(entry.getKey()), of(entry.getValue(), depth + 1));
      }
      return map;
    } else if (value instanceof Record record) {
      return of(components(record), depth);
    }
    return ofRarerKind(value);
  }

  private static Object ofRarerKind(Object value) {
    return switch (value) {
      case FloatBuffer floats -> {
        float[] array = new float[floats.remaining()];
        floats.duplicate().get(array);
        yield new Primitives(array);
      }
      case IntBuffer integers -> {
        int[] array = new int[integers.remaining()];
        integers.duplicate().get(array);
        yield new Primitives(array);
      }
      case BufferedImage picture -> Picture.of(picture);
      default ->
          throw new InvalidInputException(
              "a "
                  + value.getClass().getName()
                  + " is no value for a shader: use numbers, arrays, lists, records, maps, buffers or pictures");
    };
  }

  static Map<String, @Nullable Object> components(Record record) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        Method accessor = component.getAccessor();
        accessor.trySetAccessible(); // A test's records are seldom public.
        map.put(component.getName(), accessor.invoke(record));
      } catch (ReflectiveOperationException e) {
        throw new InvalidInputException(
            "cannot read " + record.getClass().getName() + ": make it public, or open its package",
            e);
      }
    }
    return map;
  }

  /** The scalars of nested lists and maps, in order. */
  public static List<?> flatten(Object value) {
    if (value instanceof Primitives numbers) {
      return numbers;
    }
    List<Object> leaves = new ArrayList<>();
    flatten(value, leaves);
    return leaves;
  }

  private static void flatten(Object value, List<Object> leaves) {
    Collection<?> parts =
        value instanceof Map<?, ?> map ? map.values() : value instanceof List<?> list ? list : null;
    if (parts == null) {
      leaves.add(value);
      return;
    }
    for (Object part : parts) {
      flatten(part, leaves);
    }
  }

  /** What a value is, for a message. */
  public static String describe(Object value) {
    return switch (value) {
      case List<?> list -> "a list of " + list.size();
      case Map<?, ?> _ -> "an object";
      case Descriptor.BufferRange _ -> "a buffer";
      case Sampler _ -> "a sampler";
      case Descriptor _, Picture _, Path _ -> "an image";
      case String text -> "\"" + text + "\"";
      case Null _ -> "null";
      default -> value.toString();
    };
  }
}
