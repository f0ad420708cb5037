package dev.spirvana.benchmarks.compare;

import dev.spirvana.EngineKind;
import dev.spirvana.benchmarks.Table;
import dev.spirvana.benchmarks.workload.Workload;
import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.internal.io.WholeFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code compare}. */
@Command(
    name = "compare",
    sortOptions = false,
    description = {
      "Times AmberScript workloads on Spirvana and on native Vulkan drivers, compares their results, and prints Markdown tables.",
      "",
      "A workload makes its data, repeats a RUN TIMED_EXECUTION and leaves its result in 'frame' or 'result'. Each measurement gets a fresh process, and builds its pipelines once. Clears are not timed. A driver's frame lasts from the submission to the fence, with no layers, robust access or shader cache. A median is of the later half of the frames.",
      ""
    },
    footer = {
      "",
      "Engines must give the same bits, and drivers a mean error under 1/255 (none for integers). If they do not, or if a run fails, the exit status is 1. What a driver lacks is named and left out.",
      "",
      "  benchmarks/run compare benchmarks/workloads/*.amber",
      "  benchmarks/run compare --engine interpreter --threads 1 a.amber",
      "  benchmarks/run compare --size 64 --seconds 0 a.amber"
    })
public final class CompareCommand implements Callable<Integer> {
  private static final int CPUS = Runtime.getRuntime().availableProcessors();
  private static final int LARGEST_SIZE = 8192;

  @Parameters(arity = "1..*", paramLabel = "SCRIPT", description = "The workloads.")
  private List<Path> scripts = new ArrayList<>();

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description =
          "How long an engine runs frames for; 0 for the first frame alone. Default: ${DEFAULT-VALUE}.")
  private double seconds = 10;

  @Option(
      names = "--driver-seconds",
      paramLabel = "N",
      description =
          "The same for a driver, which needs no warming, up to --seconds. Default: ${DEFAULT-VALUE}.")
  private double driverSeconds = 2;

  @Option(
      names = "--warm-up",
      paramLabel = "N",
      description =
          "Seconds of other shaders before the workload, for figures of a warm JVM; 0 for a cold one. Default: ${DEFAULT-VALUE}.")
  private double warmUp = 4;

  @Option(
      names = "--engine",
      split = ",",
      paramLabel = "NAME",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: auto.")
  private List<EngineKind> engines = new ArrayList<>();

  @Option(
      names = "--driver",
      paramLabel = "[NAME=]ICD.json",
      description =
          "A Vulkan 1.3 driver's manifest; may be repeated. Default: the system's lavapipe and SwiftShader.")
  private List<String> drivers = new ArrayList<>();

  @Option(names = "--no-drivers", description = "Times only the engines.")
  private boolean noDrivers;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "The threads of every contender; on Linux, also its CPUs. Default: all.")
  private int threads = CPUS;

  @Option(
      names = "--size",
      paramLabel = "N",
      description = "Draws N x N pixels in place of the script's size.")
  private int size;

  @Option(names = "--json", paramLabel = "FILE", description = "Also writes all figures as JSON.")
  private @Nullable Path json;

  @Option(
      names = "--svg",
      paramLabel = "FILE",
      description = "Also draws the first engine's ratios as a bar chart.")
  private @Nullable Path svg;

  private boolean failed;

  @Override
  public Integer call() throws IOException, InterruptedException {
    require(threads >= 1 && threads <= CPUS, "--threads is from 1 to " + CPUS);
    require(size >= 0 && size <= LARGEST_SIZE, "--size is from 1 to " + LARGEST_SIZE);
    require(seconds >= 0 && driverSeconds >= 0 && warmUp >= 0, "seconds must not be negative");
    List<Contender> contenders = contenders();
    require(
        contenders.stream().map(Contender::name).distinct().count() == contenders.size(),
        "two contenders have one name; tell drivers apart with --driver NAME=ICD.json");
    require(
        scripts.stream().map(CompareCommand::name).distinct().count() == scripts.size(),
        "two scripts have one name");
    List<DataType> types =
        scripts.stream().map(script -> Workload.load(script).output().type()).toList();
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < scripts.size(); i++) {
      rows.add(measure(scripts.get(i), types.get(i), contenders));
    }
    Report report =
        new Report(
            names(contenders, Contender.Engine.class),
            names(contenders, Contender.Driver.class),
            rows);
    System.out.print(report.markdown());
    if (json != null) {
      WholeFiles.write(json, report.json().getBytes(StandardCharsets.UTF_8));
    }
    if (svg != null) {
      WholeFiles.write(svg, Chart.of(report).getBytes(StandardCharsets.UTF_8));
    }
    return failed ? 1 : 0;
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new InvalidInputException(message);
    }
  }

  private static String name(Path script) {
    return script.toFile().getName().replaceFirst("\\.[^.]*$", "");
  }

  private static List<String> names(List<Contender> contenders, Class<?> kind) {
    return contenders.stream().filter(kind::isInstance).map(Contender::name).toList();
  }

  private List<Contender> contenders() {
    List<Contender> all = new ArrayList<>();
    (engines.isEmpty() ? List.of(EngineKind.AUTO) : engines)
        .forEach(kind -> all.add(new Contender.Engine(kind)));
    if (!noDrivers) {
      all.addAll(
          drivers.isEmpty()
              ? Contender.Driver.installed()
              : drivers.stream().map(Contender.Driver::parse).toList());
    }
    return all;
  }

  /** The first contender that runs is the reference for the results of the others. */
  private Row measure(Path script, DataType type, List<Contender> contenders)
      throws IOException, InterruptedException {
    Row row = new Row(name(script), new LinkedHashMap<>(), new LinkedHashMap<>());
    String path = script.toAbsolutePath().toString();
    Trial reference = null;
    for (Contender contender : contenders) {
      boolean ours = contender instanceof Contender.Engine;
      String note;
      try {
        Trial trial =
            Workers.run(
                new Request(
                    path,
                    contender,
                    threads,
                    ours ? seconds : Math.min(seconds, driverSeconds),
                    warmUp,
                    size));
        Trial cold =
            ours && warmUp > 0
                ? Workers.run(new Request(path, contender, threads, 0, 0, size))
                : trial;
        reference = reference == null ? trial : reference;
        Agreement agreement = Agreement.of(type, reference, trial, ours);
        Row.Entry entry =
            new Row.Entry(
                trial.description(),
                trial.timings(),
                cold.timings().first(),
                trial.allocated(),
                agreement);
        (ours ? row.engines() : row.drivers()).put(contender.name(), entry);
        failed |= !agreement.holds();
        note =
            Table.number(entry.median())
                + " ms"
                + (agreement.holds() ? "" : "; the result DIFFERS by " + agreement.error());
      } catch (InvalidInputException e) {
        failed |= !(e instanceof UnsupportedFeatureException);
        note = e.getMessage();
      }
      System.err.println(row.workload() + " on " + contender.name() + ": " + note);
    }
    return row;
  }
}
