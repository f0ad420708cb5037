package dev.spirvana.benchmarks.compare;

import dev.spirvana.benchmarks.Table;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** An SVG bar chart of the first engine's steady speed, against the best driver's. */
final class Chart {
  private static final int LABELS = 170;
  private static final int LONGEST_BAR = 480;
  private static final int TOP = 44;
  private static final int STEP = 22;

  private Chart() {}

  static String of(Report report) {
    String engine = report.engines().get(0);
    Map<String, Double> ratios = new LinkedHashMap<>();
    report.rows().forEach(row -> ratios.put(row.workload(), row.ratio(engine, Row.Entry::median)));
    ratios.put(Report.MEAN, report.mean(engine, Row.Entry::median));
    ratios.values().removeIf(ratio -> !Double.isFinite(ratio));
    double scale = LONGEST_BAR / ratios.values().stream().reduce(1.0, Math::max);
    StringBuilder bars = new StringBuilder();
    int y = TOP;
    for (Map.Entry<String, Double> bar : ratios.entrySet()) {
      int length = (int) Math.round(scale * bar.getValue());
      String label = bar.getKey().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
      bars.append(
          String.format(
              Locale.ROOT,
              """
              <g transform="translate(%d %d)">
                <text x="-8" y="13" text-anchor="end">%s</text>
                <rect width="%d" height="16" fill="%s"/>
                <text x="%d" y="13">%s</text>
              </g>
              """,
              LABELS,
              y,
              label,
              length,
              bar.getValue() >= 1 ? "#2b7bba" : "#d9822b",
              length + 6,
              Table.number(bar.getValue())));
      y += STEP;
    }
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="720" height="%1$d" font-family="sans-serif" font-size="13">
        <rect width="720" height="%1$d" fill="white"/>
        <text x="360" y="24" text-anchor="middle" font-weight="bold">Speed against the best native driver (1 is level)</text>
        %2$s<path d="M%3$d 38V%1$d" stroke="#222" stroke-dasharray="3"/>
        </svg>
        """,
        y + 8,
        bars,
        LABELS + Math.round(scale));
  }
}
