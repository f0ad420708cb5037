package dev.spirvana.benchmarks.guard;

import dev.spirvana.EngineKind;
import dev.spirvana.benchmarks.Table;
import dev.spirvana.benchmarks.jmh.CalibrationBenchmark;
import dev.spirvana.benchmarks.jmh.CallBenchmark;
import dev.spirvana.benchmarks.jmh.CoreBenchmark;
import dev.spirvana.benchmarks.jmh.LoadingBenchmark;
import dev.spirvana.benchmarks.jmh.NewShaderBenchmark;
import dev.spirvana.benchmarks.workload.CoreJob;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.WholeFiles;
import dev.spirvana.source.Source;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command {@code guard}. */
@Command(
    name = "guard",
    sortOptions = false,
    description = {
      "Checks that no core benchmark has become slower or allocates more. Takes about three minutes.",
      "",
      "A speed is the number of operations, on one thread, in the time of a plain Java loop that is timed in the same run. So the floors hold on faster and slower machines of one kind. The exit status is 1 if any is missed.",
      ""
    })
public final class GuardCommand implements Callable<Integer> {
  private static final int ITERATIONS = 4;
  private static final int ITERATION_MILLIS = 500;

  @Option(
      names = "--record",
      description =
          "Writes new floors: 60%% of each speed, and half as many bytes again plus 4 KB.")
  private boolean record;

  @Option(names = "--floors", paramLabel = "FILE", description = "Default: benchmarks/floors.txt.")
  private Path file =
      Path.of(System.getProperty("spirvana.benchmarks", "benchmarks"), "floors.txt");

  @Option(
      names = "--only",
      paramLabel = "TEXT",
      description = "Runs only the benchmarks with this in their names.")
  private String only = "";

  /** One JMH benchmark with one set of parameters. */
  private record Guarded(
      String name,
      Class<?> type,
      String method,
      int warmUpSeconds,
      Map<String, String> parameters) {}

  private static List<Guarded> guarded() {
    List<Guarded> all = new ArrayList<>();
    for (EngineKind engine : List.of(EngineKind.AUTO, EngineKind.INTERPRETER)) {
      for (CoreJob job : CoreJob.values()) {
        all.add(
            new Guarded(
                job.name().toLowerCase(Locale.ROOT) + "/" + engine,
                CoreBenchmark.class,
                "frame",
                engine == EngineKind.AUTO ? 7 : 2,
                Map.of("job", job.name(), "engine", engine.name())));
      }
    }
    all.add(new Guarded("loading", LoadingBenchmark.class, "fromSpirv", 3, Map.of()));
    all.add(
        new Guarded(
            "new_shader", NewShaderBenchmark.class, "firstPicture", 7, Map.of("checked", "false")));
    all.add(new Guarded("fast_call", CallBenchmark.class, "shader", 3, Map.of("engine", "AUTO")));
    return all;
  }

  @Override
  public Integer call() throws RunnerException {
    List<Guarded> chosen =
        guarded().stream().filter(benchmark -> benchmark.name().contains(only)).toList();
    if (chosen.isEmpty()) {
      throw new InvalidInputException(
          "no benchmark has '"
              + only
              + "' in its name: "
              + guarded().stream().map(Guarded::name).toList());
    } else if (!record && !Files.exists(file)) {
      throw new InvalidInputException(file + ": no such file; --record writes it");
    }
    Map<String, Score> floors =
        record && (only.isEmpty() || !Files.exists(file))
            ? new TreeMap<>()
            : Floors.parse(
                new Source(
                    file.toString(), new String(WholeFiles.read(file), StandardCharsets.UTF_8)));
    Map<String, Score> scores = measure(chosen);
    if (record) {
      scores.forEach((name, score) -> floors.put(name, score.withMargin()));
      WholeFiles.write(file, Floors.format(floors).getBytes(StandardCharsets.UTF_8));
    }
    Table table =
        new Table(List.of("benchmark", "speed", "floor", "bytes", "most bytes", "verdict"));
    scores.forEach((name, score) -> {
      Score floor = floors.get(name);
      table.add(
          List.of(
              name,
              Table.number(score.speed()),
              floor == null ? "-" : Table.number(floor.speed()),
              Long.toString(score.bytes()),
              floor == null ? "-" : Long.toString(floor.bytes()),
              score.complaint(floor).orElse("ok")));
    });
    System.out.print(table);
    return scores.entrySet().stream()
            .allMatch(score -> score.getValue().complaint(floors.get(score.getKey())).isEmpty())
        ? 0
        : 1;
  }

  /** Calibrates before and after. Noise only adds, so each figure is that of the best iteration. */
  private static Map<String, Score> measure(List<Guarded> benchmarks) throws RunnerException {
    Guarded calibration =
        new Guarded("calibration", CalibrationBenchmark.class, "loop", 1, Map.of());
    double before = best(run(calibration).getPrimaryResult());
    Map<String, RunResult> results = new LinkedHashMap<>();
    for (Guarded benchmark : benchmarks) {
      results.put(benchmark.name(), run(benchmark));
    }
    double loop = Math.min(before, best(run(calibration).getPrimaryResult()));
    Map<String, Score> scores = new LinkedHashMap<>();
    results.forEach((name, result) ->
        scores.put(
            name,
            new Score(
                loop / best(result.getPrimaryResult()),
                Math.round(
                    best(
                        Objects.requireNonNull(
                            result.getSecondaryResults().get("gc.alloc.rate.norm")))))));
    return scores;
  }

  private static double best(Result<?> result) {
    return result.getStatistics().getMin();
  }

  private static RunResult run(Guarded benchmark) throws RunnerException {
    System.err.println("measuring " + benchmark.name());
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote(benchmark.type().getName() + "." + benchmark.method()) + "$")
            .warmupIterations(benchmark.warmUpSeconds())
            .measurementIterations(ITERATIONS)
            .measurementTime(TimeValue.milliseconds(ITERATION_MILLIS))
            .timeUnit(TimeUnit.NANOSECONDS)
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    benchmark.parameters().forEach(options::param);
    return new Runner(options.build()).runSingle();
  }
}
