package dev.spirvana.semantics;

import dev.spirvana.ir.Int;
import dev.spirvana.ir.Message;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Wide;
import dev.spirvana.model.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code debugPrintf}: C's conversions, and {@code %v3f} and the like for vectors. */
record Printf(String format, List<Type> arguments) implements Message {
  private static final Pattern CONVERSION =
      Pattern.compile(
          "%([-+ #0]*)(\\d{0,3})(?:\\.(\\d{1,2}))?(?:v[234])?l{0,2}([diuoxXaAeEfFgG%])");

  static List<Int> lower(Operands in) {
    List<Node> inputs = new ArrayList<>(List.of(in.lowering().writing().node()));
    for (int i = 1; i < in.count(); i++) {
      inputs.addAll(Words.map(in.words(i), Int::node));
    }
    List<Type> arguments = Words.generate(in.count() - 1, i -> in.type(i + 1));
    arguments.forEach(Type::scalar);
    in.builder()
        .node(
            new Printf(in.module().string(in.literal(0)), arguments), inputs.toArray(new Node[0]));
    return List.of();
  }

  /** A conversion without an argument stays as it is written. */
  @Override
  public String text(int[] words) {
    StringBuilder text = new StringBuilder();
    Matcher conversion = CONVERSION.matcher(format);
    for (int argument = 0, word = 0; conversion.find(); ) {
      StringJoiner components = new StringJoiner(", ");
      if (conversion.group(4).equals("%") || argument == arguments.size()) {
        components.add(conversion.group().equals("%%") ? "%" : conversion.group());
      } else {
        Type type = arguments.get(argument++);
        for (int end = word + type.words(); word < end; word += type.scalar().words()) {
          components.add(
              convert(
                  conversion,
                  type.scalar(),
                  Wide.join(words[word], type.scalar().words() == 2 ? words[word + 1] : 0)));
        }
      }
      conversion.appendReplacement(text, Matcher.quoteReplacement(components.toString()));
    }
    return conversion.appendTail(text).toString();
  }

  private static String convert(MatchResult conversion, Type.Scalar type, long bits) {
    char letter = conversion.group(4).charAt(0);
    int precision = conversion.group(3) == null ? 6 : Integer.parseInt(conversion.group(3));
    Number number = type.decode(bits) instanceof Number decoded ? decoded : (Number) (bits & 1);
    long unsigned = type.kind() == Type.Kind.BOOL ? bits & 1 : bits;
    String digits =
        switch (Character.toLowerCase(letter)) {
          case 'd', 'i' -> Long.toString(number.longValue());
          case 'u' -> Long.toUnsignedString(unsigned);
          case 'o' -> Long.toOctalString(unsigned);
          case 'x' -> (conversion.group(1).contains("#") ? "0x" : "") + Long.toHexString(unsigned);
          default -> real(number.doubleValue(), Character.toLowerCase(letter), precision);
        };
    return pad(
        Character.isUpperCase(letter) ? digits.toUpperCase(Locale.ROOT) : digits,
        conversion.group(1),
        conversion.group(2));
  }

  private static String real(double value, char style, int precision) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
    if (style != 'g') {
      return style == 'a'
          ? Double.toHexString(value)
          : String.format(Locale.ROOT, "%." + precision + style, value);
    }
    BigDecimal rounded =
        new BigDecimal(value).round(new MathContext(Math.max(1, precision))).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return exponent < -4 || exponent >= Math.max(1, precision)
        ? real(value, 'e', rounded.precision() - 1)
        : rounded.toPlainString();
  }

  private static String pad(String digits, String flags, String width) {
    boolean negative = digits.startsWith("-");
    String sign = negative ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
    String size = negative ? digits.substring(1) : digits;
    int missing =
        Math.max(
            0, (width.isEmpty() ? 0 : Integer.parseInt(width)) - sign.length() - size.length());
    return flags.contains("-")
        ? sign + size + " ".repeat(missing)
        : flags.contains("0")
            ? sign + "0".repeat(missing) + size
            : " ".repeat(missing) + sign + size;
  }
}
