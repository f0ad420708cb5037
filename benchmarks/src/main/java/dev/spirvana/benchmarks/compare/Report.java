package dev.spirvana.benchmarks.compare;

import dev.spirvana.benchmarks.Table;
import dev.spirvana.internal.io.JsonWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The results of a comparison, for people and for programs. */
record Report(List<String> engines, List<String> drivers, List<Row> rows) {
  static final String MEAN = "geometric mean";

  private record Column(String heading, Function<Row, String> cell, String footer) {}

  /** The geometric mean of an engine's ratios, over the workloads that have one; or NaN. */
  double mean(String engine, ToDoubleFunction<Row.Entry> time) {
    return Math.exp(
        rows.stream()
            .mapToDouble(row -> Math.log(row.ratio(engine, time)))
            .filter(Double::isFinite)
            .average()
            .orElse(Double.NaN));
  }

  String markdown() {
    List<Column> steady = times(Row.Entry::median);
    steady.add(new Column("results", Report::verdict, ""));
    StringBuilder text = new StringBuilder();
    text.append("Steady frames: median ms. A ratio is the best driver's time over ours.\n\n")
        .append(table(steady));
    text.append("\nFirst frames: ms from SPIR-V to the end of the frame.\n\n")
        .append(table(times(Row.Entry::first)));
    for (String engine : engines) {
      text.append("\nHow ").append(engine).append(" warms up.\n\n").append(table(warming(engine)));
    }
    return text.toString();
  }

  private List<Column> times(ToDoubleFunction<Row.Entry> time) {
    List<Column> columns = new ArrayList<>();
    Stream.concat(engines.stream(), drivers.stream())
        .forEach(name -> columns.add(figures(name, name, time)));
    for (String engine : drivers.isEmpty() ? List.<String>of() : engines) {
      columns.add(
          new Column(
              engine + " ratio",
              row -> Table.number(row.ratio(engine, time)),
              Table.number(mean(engine, time))));
    }
    return columns;
  }

  private static List<Column> warming(String engine) {
    return List.of(
        figures("first ms in a cold JVM", engine, Row.Entry::coldFirst),
        figures(
            "slowest later frame / first",
            engine,
            entry -> entry.timings().slowest() / entry.first()),
        figures("steady after s", engine, entry -> entry.timings().untilSteady() / 1000),
        figures("KB a frame", engine, entry -> entry.allocated() / 1024.0),
        new Column(
            "tier",
            row ->
                Optional.ofNullable(row.engines().get(engine))
                    .map(Row.Entry::description)
                    .orElse("-"),
            ""));
  }

  private static Column figures(
      String heading, String contender, ToDoubleFunction<Row.Entry> figure) {
    return new Column(heading, row -> Table.number(row.figure(contender, figure)), "");
  }

  private static String verdict(Row row) {
    if (row.entries().count() < 2) {
      return "-";
    } else if (!row.entries().allMatch(entry -> entry.agreement().holds())) {
      return "DIFFER";
    }
    return row.entries().allMatch(entry -> entry.agreement().error() == 0) ? "identical" : "agree";
  }

  private Table table(List<Column> columns) {
    Table table = new Table(cells("workload", columns, Column::heading));
    rows.forEach(
        row -> table.add(cells(row.workload(), columns, column -> column.cell().apply(row))));
    if (columns.stream().anyMatch(column -> !column.footer().isEmpty())) {
      table.add(cells(MEAN, columns, Column::footer));
    }
    return table;
  }

  private static List<String> cells(
      String first, List<Column> columns, Function<Column, String> text) {
    return Stream.concat(Stream.of(first), columns.stream().map(text)).toList();
  }

  String json() {
    Map<String, Object> workloads = new LinkedHashMap<>();
    for (Row row : rows) {
      Map<String, Object> contenders = new LinkedHashMap<>();
      row.engines()
          .forEach((name, entry) -> {
            Map<String, Object> fields = fields(entry);
            fields.put("cold_first_ms", entry.coldFirst());
            fields.put("slowest_later_ms", entry.timings().slowest());
            fields.put("steady_after_ms", entry.timings().untilSteady());
            fields.put("bytes_per_frame", entry.allocated());
            if (!row.drivers().isEmpty()) {
              fields.put("ratio", row.ratio(name, Row.Entry::median));
              fields.put("first_ratio", row.ratio(name, Row.Entry::first));
            }
            contenders.put(name, fields);
          });
      row.drivers().forEach((name, entry) -> contenders.put(name, fields(entry)));
      workloads.put(row.workload(), contenders);
    }
    return JsonWriter.indented(workloads) + "\n";
  }

  private static Map<String, Object> fields(Row.Entry entry) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("ran_on", entry.description());
    fields.put("frames", entry.timings().frames());
    fields.put("median_ms", entry.median());
    fields.put("first_ms", entry.first());
    fields.put("error", entry.agreement().error());
    fields.put("agrees", entry.agreement().holds());
    return fields;
  }
}
