package dev.spirvana.cli;

import dev.spirvana.At;
import dev.spirvana.Result;
import dev.spirvana.Shader;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.Stage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs one invocation, a dispatch or a function, and prints what it gave. */
@Command(
    name = "run",
    description = "Runs one invocation, a dispatch or a function, and prints the results as JSON.",
    sortOptions = false)
final class RunCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  @Parameters(paramLabel = "SHADER", description = "GLSL, HLSL, or SPIR-V in any form.")
  private Path file = Path.of("");

  @Mixin private InputOptions inputs = new InputOptions();

  @Option(
      names = "--pixel",
      paramLabel = "X,Y",
      description = "The fragment to run (default: 0,0).")
  private @Nullable String pixel;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      description = "The picture around the pixel, whose rows then count from the top.")
  private @Nullable String size;

  @Option(
      names = "--vertex-index",
      paramLabel = "N[,INSTANCE]",
      description = "The vertex to run (default: 0).")
  private @Nullable String vertex;

  @Option(
      names = "--groups",
      paramLabel = "X[,Y[,Z]]",
      description = "The workgroups of a compute shader (default: 1).")
  private @Nullable String groups;

  @Option(
      names = "--call",
      paramLabel = "FUNCTION",
      description = "Calls a function of the source in place of the entry point.")
  private @Nullable String function;

  @Option(names = "--arg", paramLabel = "JSON", description = "The next argument of --call.")
  private List<String> arguments = new ArrayList<>();

  @Mixin private CommonOptions common = new CommonOptions();

  @Override
  public Integer call() {
    Shader shader = inputs.applyTo(Shader.load(file, common.options()));
    Objects.requireNonNull(spec).commandLine().getOut().println(run(shader).toJson());
    return 0;
  }

  private Result run(Shader shader) {
    if (Stream.of(function, groups, vertex, pixel != null ? pixel : size)
            .filter(Objects::nonNull)
            .count()
        > 1) {
      throw new InvalidInputException("choose one of --pixel, --vertex-index, --groups and --call");
    }
    if (function != null) {
      return shader
          .function(function)
          .run(arguments.stream().map(text -> InputOptions.parse("--arg", text)).toArray());
    } else if (!arguments.isEmpty()) {
      throw new InvalidInputException("--arg needs a function: name it with --call");
    } else if (groups != null) {
      int[] count = Numbers.groups(groups);
      return shader.dispatch(count[0], count[1], count[2]);
    } else if (vertex != null) {
      require(shader, Stage.VERTEX, "--vertex-index");
      int[] index = Numbers.vertex(vertex);
      return shader.run(At.vertex(index[0], index[1]));
    } else if (pixel == null && size == null) {
      return shader.run();
    }
    require(shader, Stage.FRAGMENT, pixel != null ? "--pixel" : "--size");
    int[] at = Numbers.pixel(pixel != null ? pixel : "0,0");
    int[] extents = size == null ? null : Numbers.size(size);
    return shader.run(
        extents == null ? At.pixel(at[0], at[1]) : At.pixel(at[0], at[1], extents[0], extents[1]));
  }

  private static void require(Shader shader, Stage stage, String option) {
    if (shader.stage() != stage) {
      throw new InvalidInputException(
          option
              + " is for a "
              + stage.label()
              + " shader, and "
              + shader.name()
              + " is a "
              + shader.stage().label()
              + " shader");
    }
  }
}
