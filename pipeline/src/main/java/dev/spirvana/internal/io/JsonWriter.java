package dev.spirvana.internal.io;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.spirvana.internal.values.Plain;
import java.util.Collection;
import java.util.List;
import java.util.Map;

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
    if (value instanceof Map<?, ?> map) {
      parts('{', map.entrySet(), lines && !map.isEmpty(), indent).append('}');
    } else if (value instanceof Map.Entry<?, ?> member) {
      write(member.getKey(), indent).text.append(": ");
      write(member.getValue(), indent);
    } else if (value instanceof List<?> list) {
      boolean nested =
          !list.isEmpty() && (list.get(0) instanceof List || list.get(0) instanceof Map);
      parts('[', list, lines && nested, indent).append(']');
    } else if (value instanceof String string) {
      text.append('"').append(JsonStringEncoder.getInstance().quoteAsString(string)).append('"');
    } else if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
      write(number.toString(), indent);
    } else if (value instanceof Float || value instanceof Double) {
      // A float such as 100000.125 is written in full, so that it is also exact as a double.
      String exact = NumberOutput.toString(((Number) value).doubleValue(), true);
      text.append(
          value instanceof Float single && exact.length() > LONGEST_EXACT_FLOAT
              ? NumberOutput.toString(single, true)
              : exact);
    } else {
      text.append(value.equals(Plain.NULL) ? "null" : value);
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
