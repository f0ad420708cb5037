package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A section of the {@link Grammar}: the instructions of a set, or the values of an operand kind.
 * Threads may race to fill the lazy fields, which is harmless because they compute equal values.
 */
final class Table {
  private final String name;
  private final String form;
  private final String text;
  private volatile Row @Nullable [] rows;
  private volatile @Nullable Map<String, Row> byName;

  Table(String name, String form, String text) {
    this.name = name;
    this.form = form;
    this.text = text;
  }

  String name() {
    return name;
  }

  /** Whether an operand holds any combination of the rows, one bit each. */
  boolean isMask() {
    return form.equals("mask");
  }

  /** Whether the rows are extended instructions. */
  boolean isSet() {
    return form.equals("set");
  }

  /** The row with this code; an unknown code is invalid input. */
  Row get(int code) {
    return Enumerant.find(rows(), code, name);
  }

  @Nullable Row find(int code) {
    for (Row row : rows()) {
      if (row.code() == code) {
        return row;
      }
    }
    return null;
  }

  /** The row with this name or alias. */
  @Nullable Row find(String rowName) {
    return byName().get(rowName);
  }

  /** The row with this name or alias; an unknown name is invalid input. */
  Row get(String rowName) {
    Row row = find(rowName);
    if (row == null) {
      throw new InvalidInputException("unknown " + name + " " + Text.quote(rowName));
    }
    return row;
  }

  /** The rows that an operand's value stands for: one, or for a mask one for each bit. */
  List<Row> decode(int value) {
    if (!isMask()) {
      return List.of(get(value));
    }
    List<Row> bits = new ArrayList<>();
    for (int rest = value; rest != 0; rest &= rest - 1) {
      bits.add(get(Integer.lowestOneBit(rest)));
    }
    return List.copyOf(bits);
  }

  Row[] rows() {
    Row[] result = rows;
    if (result == null) {
      List<Row> list = new ArrayList<>();
      for (int start = 0; start < text.length(); ) {
        int space = text.indexOf(' ', start);
        int end = text.indexOf('\n', space);
        int code = Integer.parseUnsignedInt(text, start, space, 10);
        list.add(new Row(code, text.substring(space + 1, end)));
        start = end + 1;
      }
      result = list.toArray(new Row[0]);
      rows = result;
    }
    return result;
  }

  private Map<String, Row> byName() {
    Map<String, Row> result = byName;
    if (result == null) {
      result = new HashMap<>();
      for (Row row : rows()) {
        for (String alias : row.names()) {
          result.put(alias, row);
        }
      }
      byName = result;
    }
    return result;
  }
}
