package dev.spirvana.internal.values;

import dev.spirvana.ir.Wide;
import dev.spirvana.model.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/** Checks one number against a scalar type. */
final class Scalars {
  private static final Map<String, Double> NAMED =
      Map.of(
          "NaN",
          Double.NaN,
          "Infinity",
          Double.POSITIVE_INFINITY,
          "-Infinity",
          Double.NEGATIVE_INFINITY);

  private static final Type.Scalar INT = new Type.Scalar(Type.Kind.SINT, 32);

  private Scalars() {}

  /** The bits of a value, zero-extended. */
  static long encode(Type.Scalar type, Object value, Trail trail) {
    return switch (type.kind()) {
      case BOOL -> truth(value, trail) ? 0xffffffffL : 0;
      case FLOAT -> encodeFloat(type, value, trail);
      case SINT, UINT -> encodeInteger(type, value, trail);
    };
  }

  /**
   * Like {@link #encode}, for an element of a list. An array of Java's signed integers may hold
   * unsigned ones.
   */
  static long encode(Type.Scalar type, List<?> list, int index, Trail trail) {
    Object array = list instanceof Plain.Primitives primitives ? primitives.array : null;
    boolean integer = type.kind() == Type.Kind.SINT || type.kind() == Type.Kind.UINT;
    if (array instanceof float[] floats && type.kind() == Type.Kind.FLOAT && type.width() == 32) {
      return Integer.toUnsignedLong(Float.floatToRawIntBits(floats[index]));
    } else if (integer && array instanceof int[] ints && type.width() == 32) {
      return Integer.toUnsignedLong(ints[index]);
    } else if (integer && array instanceof long[] longs && type.width() == 64) {
      return longs[index];
    } else if (integer && array instanceof short[] shorts && type.width() == 16) {
      return Short.toUnsignedLong(shorts[index]);
    } else if (integer && array instanceof byte[] bytes && type.width() == 8) {
      return Byte.toUnsignedLong(bytes[index]);
    }
    return encode(type, list.get(index), trail.to(index));
  }

  static int integer(Object value, Trail trail) {
    return (int) encodeInteger(INT, value, trail);
  }

  static boolean truth(Object value, Trail trail) {
    if (value instanceof Number number
        && (number.doubleValue() == 0 || number.doubleValue() == 1)) {
      return number.doubleValue() == 1;
    } else if (value instanceof Boolean truth) {
      return truth;
    }
    throw trail.expected("true or false", value);
  }

  static double real(Object value, Trail trail) {
    Number number =
        value instanceof Number given
            ? given
            : value instanceof String name ? NAMED.get(name) : null;
    if (number == null) {
      throw trail.expected("a number", value);
    }
    return number.doubleValue();
  }

  private static long encodeFloat(Type.Scalar type, Object value, Trail trail) {
    double real = real(value, trail);
    long bits = type.encodeFloat(real);
    if (Double.isFinite(real) && Double.isInfinite(((Number) type.decode(bits)).doubleValue())) {
      throw trail.fail(value + " is too large for a " + type);
    }
    return bits;
  }

  private static long encodeInteger(Type.Scalar type, Object value, Trail trail) {
    BigInteger whole;
    switch (value) {
      case Boolean truth when type.kind() == Type.Kind.UINT -> {
        return truth ? 1 : 0; // A bool in a block is compiled to a uint.
      }
      case BigInteger big -> whole = big;
      case Long number -> whole = BigInteger.valueOf(number);
      case Number number when number.doubleValue() % 1 == 0 ->
          whole = new BigDecimal(number.doubleValue()).toBigInteger();
      default -> throw trail.expected("a whole number", value);
    }
    boolean signed = type.kind() == Type.Kind.SINT;
    int bits = type.width() - (signed ? 1 : 0);
    if (whole.bitLength() > bits || (!signed && whole.signum() < 0)) {
      BigInteger end = BigInteger.ONE.shiftLeft(bits);
      throw trail.fail(
          value
              + " is out of range: expected from "
              + (signed ? end.negate() : 0)
              + " to "
              + end.subtract(BigInteger.ONE));
    }
    return whole.longValue() & (-1L >>> (64 - type.width()));
  }

  /** Puts a scalar's one or two words at {@code at}, and gives the position after them. */
  static int put(Type.Scalar type, long bits, int[] words, int at) {
    words[at] = (int) bits;
    if (type.words() == 2) {
      words[at + 1] = (int) (bits >>> 32);
    }
    return at + type.words();
  }

  /** The reverse of {@link #put}. */
  static long get(Type.Scalar type, int[] words, int at) {
    return Wide.join(words[at], type.words() == 2 ? words[at + 1] : 0);
  }
}
