package dev.spirvana.spirv;

/**
 * The text of floating-point literals of any width. As in spirv-as, hexadecimal floats and narrow
 * formats round toward zero, and the exponent just past the finite range spells infinity and NaN:
 * {@code 0x1p+128} and {@code 0x1.8p+128} in 32 bits.
 */
record FloatFormat(int exponentBits, int fractionBits) {
  private static final int SINGLE_FRACTION = 23;
  private static final int DOUBLE_FRACTION = 52;
  private static final int E4M3_FRACTION = 3;

  static FloatFormat of(NumberType type) {
    return switch (type.form()) {
      case BFLOAT16 -> new FloatFormat(8, 7);
      case FLOAT8_E4M3 -> new FloatFormat(4, E4M3_FRACTION);
      case FLOAT8_E5M2 -> new FloatFormat(5, 2);
      default ->
          switch (type.width()) {
            case 16 -> new FloatFormat(5, 10);
            case 32 -> new FloatFormat(8, SINGLE_FRACTION);
            default -> new FloatFormat(11, DOUBLE_FRACTION);
          };
    };
  }

  /** The bits of a literal; throws {@link NumberFormatException} if it is none. */
  long parse(String token) {
    boolean negative = token.startsWith("-");
    String rest = negative || token.startsWith("+") ? token.substring(1) : token;
    long bits = rest.regionMatches(true, 0, "0x", 0, 2) ? parseHex(rest) : parseDecimal(rest);
    return negative ? bits | signBit() : bits;
  }

  /** Text that parses to the same bits. */
  String format(long bits) {
    String sign = (bits & signBit()) == 0 ? "" : "-";
    long magnitude = bits & (signBit() - 1);
    if (fractionBits < SINGLE_FRACTION || magnitude >= infinity()) {
      return sign + formatHex(magnitude);
    }
    String decimal =
        fractionBits == SINGLE_FRACTION
            ? Float.toString(Float.intBitsToFloat((int) magnitude))
            : Double.toString(Double.longBitsToDouble(magnitude));
    return sign + (decimal.endsWith(".0") ? decimal.substring(0, decimal.length() - 2) : decimal);
  }

  private long parseDecimal(String text) {
    // Java's own syntax also has words, suffixes and a second sign.
    if (text.isEmpty()
        || !isMantissa(text.charAt(0))
        || !isMantissa(text.charAt(text.length() - 1))) {
      throw new NumberFormatException("not a decimal number");
    }
    double value =
        fractionBits == DOUBLE_FRACTION ? Double.parseDouble(text) : Float.parseFloat(text);
    int scale = Math.getExponent(value) - DOUBLE_FRACTION;
    long bits = encode((long) Math.scalb(value, -scale), scale);
    // E4M3 has no infinity: only its last value is not finite.
    long limit = fractionBits == E4M3_FRACTION ? signBit() - 1 : infinity();
    if (Double.isInfinite(value) || value >= Math.scalb(4.0, bias()) || bits >= limit) {
      throw new NumberFormatException("out of range");
    }
    return bits;
  }

  private long parseHex(String text) {
    int p = Math.max(text.indexOf('p'), text.indexOf('P'));
    if (p <= 2) {
      throw new NumberFormatException("no digits or no exponent");
    }
    long scale = Integer.parseInt(text.substring(p + 1));
    long significand = 0;
    boolean inFraction = false;
    for (int i = 2; i < p; i++) {
      int digit = Character.digit(text.charAt(i), 16);
      if (text.charAt(i) == '.' && !inFraction) {
        inFraction = true;
      } else if (digit < 0) {
        throw new NumberFormatException("not a hexadecimal digit");
      } else if (significand >>> 58 == 0) {
        significand = significand << 4 | digit;
        scale -= inFraction ? 4 : 0;
      } else {
        scale += inFraction ? 0 : 4;
      }
    }
    return encode(significand, scale);
  }

  /** The bits of {@code significand * 2^scale}, rounded toward zero. */
  private long encode(long significand, long scale) {
    if (significand == 0) {
      return 0;
    }
    long exponent = Math.max(scale + 63 - Long.numberOfLeadingZeros(significand), 1 - bias());
    if (exponent > bias() + 1) {
      return infinity();
    }
    long shift = exponent - fractionBits - scale;
    long kept = shift < 0 ? significand << -shift : significand >>> Math.min(shift, 63);
    // The leading one of a normal number carries into the exponent field.
    return ((exponent + bias() - 1) << fractionBits) + kept;
  }

  private String formatHex(long magnitude) {
    if (magnitude == 0) {
      return "0x0p+0";
    }
    long one = 1L << fractionBits;
    int field = (int) (magnitude >>> fractionBits);
    int subnormalShift =
        field > 0 ? 0 : Long.numberOfLeadingZeros(magnitude) - Long.numberOfLeadingZeros(one);
    int exponent = Math.max(field, 1) - bias() - subnormalShift;
    StringBuilder text = new StringBuilder("0x1");
    long fraction = magnitude << subnormalShift << (64 - fractionBits);
    text.append(fraction == 0 ? "" : ".");
    for (; fraction != 0; fraction <<= 4) {
      text.append(Character.forDigit((int) (fraction >>> 60), 16));
    }
    return text.append(exponent < 0 ? "p" : "p+").append(exponent).toString();
  }

  private static boolean isMantissa(char c) {
    return Text.isDigit(c) || c == '.';
  }

  private int bias() {
    return (1 << (exponentBits - 1)) - 1;
  }

  private long infinity() {
    return ((1L << exponentBits) - 1) << fractionBits;
  }

  private long signBit() {
    return 1L << (exponentBits + fractionBits);
  }
}
