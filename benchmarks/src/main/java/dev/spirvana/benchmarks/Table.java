package dev.spirvana.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A Markdown table whose columns line up as plain text too. All but the first are set right. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  public Table(List<String> headings) {
    add(headings);
  }

  public void add(List<String> cells) {
    rows.add(
        cells.stream()
            .map(cell -> cell.replaceAll("[\\\\|<`*\\[]", "\\\\$0").replaceAll("\\R", " "))
            .toList());
  }

  /** Three significant digits, or all of a larger whole number; a dash for NaN. */
  public static String number(double value) {
    if (Double.isNaN(value)) {
      return "-";
    }
    int decimals = value == 0 ? 0 : (int) Math.max(0, 2 - Math.floor(Math.log10(value)));
    return String.format(Locale.ROOT, "%." + decimals + "f", value);
  }

  @Override
  public String toString() {
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(
        widths, i -> rows.stream().mapToInt(row -> row.get(i).length()).reduce(3, Math::max));
    List<List<String>> lines = new ArrayList<>(rows);
    lines.add(
        1,
        IntStream.range(0, widths.length)
            .mapToObj(i -> "-".repeat(widths[i] - 1) + (i == 0 ? "-" : ":"))
            .toList());
    StringBuilder text = new StringBuilder();
    for (List<String> line : lines) {
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(widths[i] - line.get(i).length());
        text.append("| ")
            .append(i == 0 ? line.get(i) + padding : padding + line.get(i))
            .append(' ');
      }
      text.append("|\n");
    }
    return text.toString();
  }
}
