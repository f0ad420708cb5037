package dev.spirvana.benchmarks.guard;

import dev.spirvana.benchmarks.Table;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.Source;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The file of floors: a benchmark's name, its least speed and its most bytes on each line. */
final class Floors {
  private static final Pattern LINE =
      Pattern.compile("(\\S+)\\s+(\\d+(?:\\.\\d+)?)\\s+(\\d{1,18})");

  private static final String HEADER =
      """
      # Written by `benchmarks/run guard --record`. For each benchmark: the fewest operations in the
      # time of one calibration loop, and the most bytes allocated in one operation.
      """;

  private Floors() {}

  static Map<String, Score> parse(Source file) {
    Map<String, Score> floors = new TreeMap<>();
    List<String> lines = file.text().lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher line = LINE.matcher(lines.get(i));
      if (line.matches()) {
        floors.put(
            line.group(1),
            new Score(Double.parseDouble(line.group(2)), Long.parseLong(line.group(3))));
      } else if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
        throw new InvalidInputException(
            file.name() + ":" + (i + 1) + ": expected a name, a speed and a number of bytes");
      }
    }
    return floors;
  }

  static String format(Map<String, Score> floors) {
    return floors.entrySet().stream()
        .map(floor ->
            String.format(
                Locale.ROOT,
                "%-28s %10s %10d\n",
                floor.getKey(),
                Table.number(floor.getValue().speed()),
                floor.getValue().bytes()))
        .collect(Collectors.joining("", HEADER, ""));
  }
}
