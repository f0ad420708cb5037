package dev.spirvana.cli;

import dev.spirvana.Picture;
import dev.spirvana.conformance.KnownFailures;
import dev.spirvana.conformance.Outcome;
import dev.spirvana.conformance.RunOptions;
import dev.spirvana.conformance.ScriptFiles;
import dev.spirvana.conformance.ScriptRun;
import dev.spirvana.conformance.Timing;
import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.SpirvanaException;
import dev.spirvana.internal.io.JsonWriter;
import dev.spirvana.internal.io.WholeFiles;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Runs test scripts, and reports on each. */
@CommandLine.Command(name = "amber", description = "Runs AmberScript and VkScript tests.")
final class AmberCommand implements Callable<Integer> {
  @CommandLine.Mixin private CommonOptions common = new CommonOptions();

  @CommandLine.Spec private @Nullable CommandSpec spec;

  @CommandLine.Parameters(
      arity = "1..*",
      paramLabel = "SCRIPT_OR_DIR",
      description = "Scripts, or directories to search for them.")
  private List<Path> places = new ArrayList<>();

  @CommandLine.Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Replaces the count of each REPEAT that holds a timed run.")
  private @Nullable Integer repeat;

  @CommandLine.Option(
      names = "--dump",
      paramLabel = "DIR",
      description = "Saves the buffer 'frame' as NAME.png, or 'result' as NAME.bin.")
  private @Nullable Path dump;

  @CommandLine.Option(
      names = "--timing",
      paramLabel = "F.json",
      description = "Saves the times of the timed runs.")
  private @Nullable Path timingFile;

  @CommandLine.Option(
      names = "--known-failures",
      paramLabel = "FILE",
      description = "Lists scripts that must not pass, as 'path: reason'.")
  private @Nullable Path knownFailures;

  private final Map<String, Timing> timings = new LinkedHashMap<>();

  @Override
  public Integer call() {
    if (repeat != null && repeat < 1) {
      throw new InvalidInputException("--repeat must be at least 1, not " + repeat);
    }
    CommandLine line = Objects.requireNonNull(spec).commandLine();
    List<Path> scripts =
        places.stream().flatMap(place -> ScriptFiles.under(place).stream()).toList();
    KnownFailures known =
        knownFailures == null ? KnownFailures.NONE : KnownFailures.load(knownFailures);
    Device device = common.device();
    RunOptions options =
        new RunOptions(repeat == null ? 0 : repeat, common.limits(), line.getErr()::println);
    List<Outcome.Status> statuses = new ArrayList<>();
    for (Path script : scripts) {
      Outcome outcome = known.judge(script, run(script, device, options, line.getErr()));
      statuses.add(outcome.status());
      line.getOut().println(describe(script, outcome));
    }
    if (timingFile != null) {
      WholeFiles.write(timingFile, timingJson());
    }
    int passed = Collections.frequency(statuses, Outcome.Status.PASSED);
    int skipped = Collections.frequency(statuses, Outcome.Status.SKIPPED);
    line.getOut().println(Main.totals(passed, statuses.size() - passed - skipped, skipped));
    return statuses.contains(Outcome.Status.FAILED)
        ? Main.FAILED
        : statuses.contains(Outcome.Status.INVALID) ? Main.BAD_INPUT : 0;
  }

  /** A bug that one script meets must not hide the results of the others. */
  private Outcome run(Path script, Device device, RunOptions options, PrintWriter err) {
    try {
      return Outcome.of(script, device, options, run -> keep(ScriptFiles.name(script), run));
    } catch (SpirvanaException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      Main.trace(e, err);
      return new Outcome(Outcome.Status.FAILED, script + ": internal error: " + e);
    }
  }

  private void keep(String name, ScriptRun run) {
    run.timing().ifPresent(timing -> timings.put(name, timing));
    if (dump != null && run.names().contains("frame")) {
      Picture.of(run.image("frame")).writePng(dump.resolve(name + ".png"));
    } else if (dump != null && run.names().contains("result")) {
      WholeFiles.write(dump.resolve(name + ".bin"), run.buffer("result").toBytes());
    }
  }

  private String describe(Path script, Outcome outcome) {
    if (outcome.status() != Outcome.Status.PASSED) {
      String message =
          outcome.message().startsWith(script.toString())
              ? outcome.message()
              : script + ": " + outcome.message();
      return (outcome.status() == Outcome.Status.SKIPPED ? "SKIP " : "FAIL ")
          + message.strip().replace("\n", "\n     ");
    }
    Timing timing = timings.get(ScriptFiles.name(script));
    return "PASS "
        + script
        + (timing == null
            ? ""
            : String.format(
                Locale.ROOT,
                " (first %.1f ms, median %.2f ms, %s)",
                timing.firstMillis(),
                timing.medianMillis(),
                timing.tier()));
  }

  private byte[] timingJson() {
    Map<String, Object> scripts = new LinkedHashMap<>();
    timings.forEach((name, timing) -> {
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("first_ms", timing.firstMillis());
      fields.put("median_ms", timing.medianMillis());
      fields.put("tier", timing.tier());
      scripts.put(name, fields);
    });
    return (JsonWriter.indented(scripts) + "\n").getBytes(StandardCharsets.UTF_8);
  }
}
