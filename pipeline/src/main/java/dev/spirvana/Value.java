package dev.spirvana;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.JsonWriter;
import dev.spirvana.internal.values.Plain;
import dev.spirvana.internal.values.Steps;
import dev.spirvana.internal.values.Suggestion;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value that a shader gave: a scalar, vector, matrix (by columns), array, struct or image. */
public final class Value {
  private final String name;
  private final Object plain;
  private final @Nullable Capture capture;

  Value(String name, Object plain, @Nullable Capture capture) {
    this.capture = capture;
    this.name = name;
    this.plain = plain;
  }

  /** The path that leads to it, such as {@code lights[2].color}. */
  public String name() {
    return name;
  }

  /** The run, or the first invocation of the dispatch, that gave it; empty for a function call. */
  public Optional<Capture> capture() {
    return Optional.ofNullable(capture);
  }

  /** A part, by a path such as {@code color}, {@code [2].color} or {@code x}. */
  public Value get(String path) {
    return get(Steps.parse(path.startsWith("[") || path.startsWith(".") ? path : "." + path));
  }

  /** A component, column or element. */
  public Value get(int index) {
    return get(List.of(index));
  }

  Value get(List<Object> steps) {
    Value value = this;
    for (Object step : steps) {
      value = new Value(value.name + Steps.format(List.of(step)), value.part(step), capture);
    }
    return value;
  }

  private Object part(Object step) {
    int index = Steps.index(step);
    if (plain instanceof List<?> list && index >= 0 && index < list.size()) {
      return list.get(index);
    } else if (plain instanceof Map<?, ?> members) {
      Object member = members.get(step);
      if (member == null) {
        throw new InvalidInputException(
            name
                + " has no member '"
                + step
                + "'. "
                + Suggestion.among(
                    members.keySet().stream().map(Object::toString).toList(), step.toString()));
      }
      return member;
    }
    throw new InvalidInputException(name + " has no " + Steps.format(List.of(step)));
  }

  /** The number of components, columns, elements or members; 0 for a scalar. */
  public int size() {
    return plain instanceof List<?> list
        ? list.size()
        : plain instanceof Map<?, ?> members ? members.size() : 0;
  }

  public float asFloat() {
    return number(plain).floatValue();
  }

  public double asDouble() {
    return number(plain).doubleValue();
  }

  /**
   * An integer of at most 32 bits. A {@code uint} from 2^31 up keeps its bits; {@link #asLong}
   * keeps its value.
   */
  public int asInt() {
    return narrow(whole(plain));
  }

  public long asLong() {
    return whole(plain);
  }

  public boolean asBoolean() {
    return whole(plain) != 0;
  }

  /** All of its numbers in order; for an image, those of its texels. */
  public float[] floats() {
    List<?> numbers = numbers();
    float[] floats = new float[numbers.size()];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = number(numbers.get(i)).floatValue();
    }
    return floats;
  }

  /** Like {@link #floats}. */
  public double[] doubles() {
    return numbers().stream().mapToDouble(leaf -> number(leaf).doubleValue()).toArray();
  }

  /** Like {@link #floats}, for integers. */
  public int[] ints() {
    return Arrays.stream(longs()).mapToInt(this::narrow).toArray();
  }

  /** Like {@link #floats}, for integers. */
  public long[] longs() {
    return numbers().stream().mapToLong(this::whole).toArray();
  }

  private List<?> numbers() {
    return Plain.flatten(Plain.contents(plain));
  }

  private Number number(Object leaf) {
    if (leaf instanceof Number number) {
      return number;
    } else if (leaf instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    throw new InvalidInputException(name + " is no single number, but " + Plain.describe(leaf));
  }

  private long whole(Object leaf) {
    if (leaf instanceof Float || leaf instanceof Double) {
      throw new InvalidInputException(name + " holds floats, not integers");
    }
    return number(leaf).longValue();
  }

  private int narrow(long whole) {
    if (whole < Integer.MIN_VALUE || whole > 0xffffffffL) {
      throw new InvalidInputException(name + " holds " + whole + ", which needs a long");
    }
    return (int) whole;
  }

  /**
   * The value as a Boolean, Long, BigInteger (from 2^63 up), Float or Double, or as lists and maps
   * by member name of those. An image is a map, as in the inputs JSON.
   */
  public Object toJava() {
    return plain;
  }

  /**
   * Whether another value has the same shape and numbers, whatever its name. All NaNs are equal.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Value value && plain.equals(value.plain);
  }

  @Override
  public int hashCode() {
    return plain.hashCode();
  }

  /** The value as JSON. */
  @Override
  public String toString() {
    return JsonWriter.oneLine(plain);
  }
}
