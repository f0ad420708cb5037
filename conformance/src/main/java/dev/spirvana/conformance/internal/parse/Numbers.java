package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.conformance.internal.script.Tolerance;
import dev.spirvana.conformance.internal.script.Values;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The literals of both languages. A hexadecimal literal is a number, never the bits of a float. */
final class Numbers {
  private static final Pattern INTEGER = Pattern.compile("[-+]?(?:0[xX]\\p{XDigit}++|\\d++)");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");
  private static final Pattern HEX_FLOAT =
      Pattern.compile("[-+]?0[xX]\\p{XDigit}++\\.?+\\p{XDigit}*+[pP][-+]?\\d++");
  private static final Map<String, Double> NAMED =
      Map.ofEntries(
          Map.entry("nan", Double.NaN),
          Map.entry("-nan", Double.NaN),
          Map.entry("inf", Double.POSITIVE_INFINITY),
          Map.entry("+inf", Double.POSITIVE_INFINITY),
          Map.entry("-inf", Double.NEGATIVE_INFINITY));

  /** The bits of a float's fraction that a half has no room for. */
  private static final int BEYOND_HALF = 0x1fff;

  private Numbers() {}

  static boolean isInteger(String word) {
    return INTEGER.matcher(word).matches();
  }

  static boolean isNumber(String word) {
    return isReal(word) || isInteger(word) || NAMED.containsKey(word.toLowerCase(Locale.ROOT));
  }

  private static boolean isReal(String word) {
    return DECIMAL.matcher(word).matches() || HEX_FLOAT.matcher(word).matches();
  }

  /** Any 64 bits, written signed or unsigned. */
  static long integer(String word) {
    if (!isInteger(word)) {
      throw new InvalidInputException("expected a whole number, but found " + Tokens.quote(word));
    }
    int sign = word.startsWith("-") || word.startsWith("+") ? 1 : 0;
    boolean hex = word.regionMatches(true, sign, "0x", 0, 2);
    try {
      long size = Long.parseUnsignedLong(word, sign + (hex ? 2 : 0), word.length(), hex ? 16 : 10);
      return word.startsWith("-") ? -size : size;
    } catch (NumberFormatException e) {
      throw new InvalidInputException(Tokens.quote(word) + " does not fit in 64 bits", e);
    }
  }

  static double real(String word) {
    if (isReal(word)) {
      return Double.parseDouble(word);
    } else if (isInteger(word)) {
      return (double) integer(word);
    }
    Double named = NAMED.get(word.toLowerCase(Locale.ROOT));
    if (named == null) {
      throw new InvalidInputException("expected a number, but found " + Tokens.quote(word));
    }
    return named;
  }

  /** A literal as the bits of a type. Integers wrap. */
  static long bits(Type.Scalar type, String word) {
    return type.kind() == Type.Kind.FLOAT ? floatBits(type, real(word)) : integer(word);
  }

  /** Amber cuts a half's fraction short where it could round, and scripts expect those bits. */
  static long floatBits(Type.Scalar type, double value) {
    return type.encodeFloat(
        type.width() == 16
            ? Float.intBitsToFloat(Float.floatToIntBits((float) value) & ~BEYOND_HALF)
            : value);
  }

  /** Takes numbers for as long as {@code more} finds one, to be stored. */
  static Values values(Tokens tokens, DataType type, BooleanSupplier more) {
    return read(tokens, type, more, UnaryOperator.identity());
  }

  /** Takes the rest of the line, to be compared with: see {@link Command.ExpectValues}. */
  static Values expected(Tokens tokens, DataType type) {
    if (tokens.atEndOfLine()) {
      throw tokens.unexpected("the numbers to compare with");
    }
    return read(tokens, type, () -> !tokens.atEndOfLine(), Command.ExpectValues::widen);
  }

  private static Values read(
      Tokens tokens, DataType type, BooleanSupplier more, UnaryOperator<Type.Scalar> as) {
    LongStream.Builder bits = LongStream.builder();
    for (int i = 0; more.getAsBoolean(); i++) {
      bits.add(bits(as.apply(type.scalarOf(i)), tokens.word("a number")));
    }
    return new Values(type, bits.build());
  }

  /** Takes one to four amounts, each perhaps a percentage. */
  static List<Tolerance> tolerances(Tokens tokens) {
    List<Tolerance> all = new ArrayList<>();
    do {
      String word = tokens.word("a tolerance");
      boolean percent = word.endsWith("%");
      all.add(
          new Tolerance(
              real(percent ? word.substring(0, word.length() - 1) : word),
              percent || tokens.accept("%")));
    } while (all.size() < 4 && (tokens.atNumber() || tokens.peek().endsWith("%")));
    return List.copyOf(all);
  }
}
