package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.spirv.NumberType.Form;

/** Numeric literals as assembly spells them. Values are the bits that the module holds. */
final class Literals {
  private Literals() {}

  static long parse(String token, NumberType type) {
    try {
      return type.isInteger() ? parseInteger(token, type) : FloatFormat.of(type).parse(token);
    } catch (NumberFormatException e) {
      String kind =
          !type.isInteger() ? "float" : type.form() == Form.SIGNED ? "signed" : "unsigned";
      throw new InvalidInputException(
          Text.quote(token) + " is not a valid " + type.width() + "-bit " + kind + " number", e);
    }
  }

  static String format(long bits, NumberType type) {
    return switch (type.form()) {
      case SIGNED -> Long.toString(signExtend(bits, type.width()));
      case UNSIGNED -> Long.toUnsignedString(bits & mask(type.width()));
      default -> FloatFormat.of(type).format(bits);
    };
  }

  private static long parseInteger(String token, NumberType type) {
    boolean negative = token.startsWith("-");
    int start = negative || token.startsWith("+") ? 1 : 0;
    boolean hex = token.regionMatches(true, start, "0x", 0, 2);
    int radix = hex ? 16 : token.startsWith("0", start) ? 8 : 10;
    long magnitude = Long.parseUnsignedLong(token.substring(start + (hex ? 2 : 0)), radix);
    boolean signed = type.form() == Form.SIGNED;
    long largest;
    if (negative) {
      largest = signed ? 1L << (type.width() - 1) : 0;
    } else {
      // Hexadecimal gives a bit pattern, so it may set the sign bit.
      largest = mask(type.width()) >>> (signed && !hex ? 1 : 0);
    }
    if (Long.compareUnsigned(magnitude, largest) > 0) {
      throw new NumberFormatException("out of range");
    }
    return signed ? signExtend(negative ? -magnitude : magnitude, type.width()) : magnitude;
  }

  private static long mask(int width) {
    return -1L >>> (64 - width);
  }

  private static long signExtend(long bits, int width) {
    return bits << (64 - width) >> (64 - width);
  }
}
