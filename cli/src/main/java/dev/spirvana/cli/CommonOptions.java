package dev.spirvana.cli;

import dev.spirvana.EngineKind;
import dev.spirvana.Options;
import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Limits;
import dev.spirvana.source.IncludeResolver;
import dev.spirvana.source.Stage;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command takes, as a picocli mixin. */
final class CommonOptions {
  @Option(
      names = "--engine",
      paramLabel = "ENGINE",
      description = "${COMPLETION-CANDIDATES} (default: auto).")
  private EngineKind engine = EngineKind.AUTO;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads to use (default: all cores).")
  private @Nullable Integer threads;

  @Option(
      names = "--entry",
      paramLabel = "NAME",
      description = "The entry point, if there are several.")
  private @Nullable String entry;

  @Option(
      names = "--stage",
      paramLabel = "STAGE",
      description =
          "vertex, tessellation-control, tessellation-evaluation, geometry, fragment or compute, if the file does not say.")
  private @Nullable String stage;

  @Option(
      names = {"-D", "--define"},
      paramLabel = "NAME[=VALUE]",
      mapFallbackValue = "1",
      description = "Defines a macro.")
  private Map<String, String> defines = new LinkedHashMap<>();

  @Option(
      names = {"-I", "--include"},
      paramLabel = "DIR",
      description = "Looks for included files here too.")
  private List<Path> includes = new ArrayList<>();

  @Option(
      names = "--max-iterations",
      paramLabel = "N",
      description = "Stops a shader after so many loop iterations.")
  private @Nullable Long iterations;

  @Option(
      names = "--show-tiers",
      description = "Afterwards, says which tier ran each shader and why, and lists its kernels.")
  private boolean showTiers;

  /** Prints what the user asked to know about the command that has run. */
  void report(PrintWriter err) {
    if (showTiers) {
      err.println(device().explain());
    }
  }

  EngineKind engine() {
    return engine;
  }

  Limits limits() {
    return iterations == null ? Limits.DEFAULT : Limits.DEFAULT.withLoopIterations(iterations);
  }

  /** The chosen engine on the chosen threads. */
  Device device() {
    return options().device();
  }

  /** What to load a shader with. */
  Options options() {
    Options options = sharedByStages();
    if (entry != null) {
      options = options.entryPoint(entry);
    }
    return stage == null ? options : options.stage(stage(stage));
  }

  /** Like {@link #options()}, for a command that works on one stage. */
  Options options(Stage unlessNamed) {
    return stage == null ? options().stage(unlessNamed) : options();
  }

  /** The options that hold for every shader of a draw. */
  Options sharedByStages() {
    Options options = Options.DEFAULTS.engine(engine);
    for (Map.Entry<String, String> define : defines.entrySet()) {
      options = options.define(define.getKey(), define.getValue());
    }
    if (!includes.isEmpty()) {
      options = options.includes(IncludeResolver.files(includes.toArray(new Path[0])));
    }
    options = options.limits(limits());
    return threads == null ? options : options.threads(threads);
  }

  private static Stage stage(String name) {
    try {
      return Stage.named(name);
    } catch (InvalidInputException e) {
      throw e.at("--stage");
    }
  }
}
