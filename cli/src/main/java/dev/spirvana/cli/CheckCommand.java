package dev.spirvana.cli;

import dev.spirvana.CrossCheck;
import dev.spirvana.Options;
import dev.spirvana.internal.io.FileSearch;
import dev.spirvana.internal.io.WholeFiles;
import dev.spirvana.spirv.SpirvReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Cross-checks the engines on many shaders. */
@Command(
    name = "check",
    description = "Runs shaders on generated inputs on every engine, and compares the bits.",
    sortOptions = false)
final class CheckCommand implements Callable<Integer> {
  private static final Pattern SHADER_NAME =
      Pattern.compile("(?i).*\\.(vert|tesc|tese|geom|frag|comp|glsl|hlsl|[vfg]sh?|spv|spvasm)");

  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "FILE_OR_DIR",
      arity = "1..*",
      description = "Shaders, or directories to search for them.")
  private List<Path> paths = new ArrayList<>();

  @Mixin private CommonOptions common = new CommonOptions();

  @Override
  public Integer call() {
    PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
    Options options = common.options();
    List<Path> files = paths.stream().flatMap(path -> shaders(path).stream()).toList();
    List<CrossCheck.Status> statuses = new ArrayList<>();
    for (Path file : files) {
      CrossCheck check = CrossCheck.of(file, options);
      statuses.add(check.status());
      String note = check.note().lines().findFirst().orElse("");
      String named =
          note.startsWith(file + ":") ? note : file + (note.isEmpty() ? "" : ": " + note);
      out.println(label(check.status()) + " " + named);
    }
    int failed =
        Collections.frequency(statuses, CrossCheck.Status.FAILED)
            + Collections.frequency(statuses, CrossCheck.Status.INTERNAL_ERROR);
    out.println(
        Main.totals(
            Collections.frequency(statuses, CrossCheck.Status.PASSED),
            failed,
            Collections.frequency(statuses, CrossCheck.Status.SKIPPED)));
    return failed > 0 ? Main.FAILED : 0;
  }

  private static String label(CrossCheck.Status status) {
    return switch (status) {
      case IGNORED -> "----";
      case PASSED -> "PASS";
      case SKIPPED -> "SKIP";
      case FAILED -> "FAIL";
      case INTERNAL_ERROR -> "FAIL (internal error)";
    };
  }

  private static List<Path> shaders(Path path) {
    return FileSearch.under(path, CheckCommand::isShader, "shaders");
  }

  /** A file with a shader's name, or with SPIR-V as text under a name that such files have. */
  private static boolean isShader(Path file) {
    String name = file.toString();
    return SHADER_NAME.matcher(name).matches()
        || (name.matches("(?i).*\\.(out|txt|h|inc|asm|spvas)")
            && SpirvReader.isSpirv(WholeFiles.read(file)));
  }
}
