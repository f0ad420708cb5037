package dev.spirvana.internal.io;

import dev.spirvana.internal.values.Plain;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * Writes {@link Plain} data as strict JSON, laid out for people: a list of numbers stays on one
 * line.
 */
public final class JsonWriter {
  private static final int LONGEST_EXACT_FLOAT = 14;

  private final StringBuilder text = new StringBuilder();
  private final boolean lines;

  private JsonWriter(boolean lines) {
    this.lines = lines;
  }

  public static String indented(Object value) {
    return new JsonWriter(true).write(value, "").text.toString();
  }

  public static String oneLine(Object value) {
    return new JsonWriter(false).write(value, "").text.toString();
  }

  private JsonWriter write(Object value, String indent) {
    switch (value) {
      case Map<?, ?> map -> parts('{', map.entrySet(), lines && !map.isEmpty(), indent).append('}');
      case Map.Entry<?, ?> member -> {
        write(member.getKey(), indent).text.append(": ");
        write(member.getValue(), indent);
      }
      case List<?> list -> {
        boolean nested =
            !list.isEmpty() && (list.get(0) instanceof List || list.get(0) instanceof Map);
        parts('[', list, lines && nested, indent).append(']');
      }
      case String string -> {
        text.append('"');
        JsonStringEncoder.getInstance().quoteAsString(string, text);
        text.append('"');
      }
      case Number number when !Double.isFinite(number.doubleValue()) ->
          write(number.toString(), indent);
      case Float _, Double _ -> {
        // A float such as 100000.125 is written in full, so that it is also exact as a double.
        String exact = Double.toString(((Number) value).doubleValue());
        text.append(
            value instanceof Float single && exact.length() > LONGEST_EXACT_FLOAT
                ? single.toString()
                : exact);
      }
      default -> text.append(value.equals(Plain.NULL) ? "null" : value);
    }
    return this;
  }

  private StringBuilder parts(char open, Collection<?> parts, boolean broken, String indent) {
    String inner = broken ? indent + "  " : indent;
    String separator = broken ? ",\n" + inner : ", ";
    text.append(open).append(broken ? "\n" + inner : "");
    String before = "";
    for (Object part : parts) {
      text.append(before);
      write(part, inner);
      before = separator;
    }
    return text.append(broken ? "\n" + indent : "");
  }
}
