package dev.spirvana.cli;

import dev.spirvana.debugger.Explanation;
import dev.spirvana.debugger.Heatmap;
import dev.spirvana.debugger.Target;
import dev.spirvana.debugger.Trace;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints a pixel's history or an invocation's trace, or draws pictures of a whole job. */
@Command(
    name = "explain",
    description = "Says why a pixel is what it is, and where its NaN comes from.",
    sortOptions = false)
final class ExplainCommand implements Callable<Integer> {
  private enum TraceFormat {
    TEXT,
    JSON
  }

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--trace",
      paramLabel = "text|json",
      description = "Prints every instruction and its result instead.")
  private @Nullable TraceFormat trace;

  @Option(
      names = "--cost-map",
      paramLabel = "OUT.png",
      description = "Draws the instructions run at each pixel instead.")
  private @Nullable Path costMap;

  @Option(
      names = "--undefined-map",
      paramLabel = "OUT.png",
      description = "Draws where undefined behaviour occurs instead.")
  private @Nullable Path undefinedMap;

  @Mixin private TargetOptions options = new TargetOptions();

  @Override
  public Integer call() {
    PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
    Target target = options.target(spec.commandLine().getErr());
    if (costMap != null) {
      Heatmap map = draw(target, Heatmap.Measure.COST, costMap);
      out.println(
          costMap + ": white is " + map.highest() + " instructions, first at " + map.peak());
    }
    if (undefinedMap != null) {
      Heatmap map = draw(target, Heatmap.Measure.UNDEFINED, undefinedMap);
      out.println(
          undefinedMap
              + ": "
              + (map.highest() == 0
                  ? "no undefined behaviour"
                  : "undefined behaviour, such as at " + map.peak()));
    }
    if (trace != null) {
      Trace.print(target, trace == TraceFormat.JSON, out);
    } else if (costMap == null && undefinedMap == null) {
      out.println(Explanation.of(target).text());
    }
    return 0;
  }

  private static Heatmap draw(Target target, Heatmap.Measure measure, Path file) {
    Heatmap map = Heatmap.of(target, measure);
    map.picture().writePng(file);
    return map;
  }
}
