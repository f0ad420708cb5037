package dev.spirvana.cli;

import dev.spirvana.Picture;
import dev.spirvana.Shader;
import dev.spirvana.debugger.Choice;
import dev.spirvana.debugger.Launch;
import dev.spirvana.debugger.Target;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.Stage;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that choose a job and an invocation in it, as a picocli mixin. */
final class TargetOptions {
  @Parameters(
      paramLabel = "SHADER",
      description = "A shader in any form, an AmberScript, or a capture.")
  private Path file = Path.of("");

  @Option(names = "--pixel", paramLabel = "X,Y", description = "The pixel (default: 0,0).")
  private @Nullable String pixel;

  @Option(
      names = "--sample",
      paramLabel = "N[,LAYER]",
      description = "The pixel's sample and layer.")
  private String sample = "0";

  @Option(
      names = "--primitive",
      paramLabel = "N",
      description = "Whose fragment at the pixel (default: the last written).")
  private long primitive = -1;

  @Option(names = "--vertex-index", paramLabel = "N[,INSTANCE]", description = "The vertex.")
  private @Nullable String vertexIndex;

  @Option(
      names = "--invocation",
      paramLabel = "X[,Y[,Z]]",
      description = "The global id in a compute shader.")
  private @Nullable String invocation;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      description = "Renders a picture, in place of one fragment alone.")
  private @Nullable String size;

  @Option(
      names = "--groups",
      paramLabel = "X[,Y[,Z]]",
      description = "Runs a dispatch, in place of one workgroup alone.")
  private @Nullable String groups;

  @Option(names = "--vertex", paramLabel = "V", description = "The vertex shader for --mesh.")
  private @Nullable Path vertex;

  @Option(names = "--mesh", paramLabel = "M.obj", description = "A mesh to draw, as 'render' does.")
  private @Nullable Path mesh;

  @Option(
      names = "--line",
      paramLabel = "N",
      description = "The line of a script's RUN (default: the last).")
  private int line;

  @Mixin private InputOptions inputs = new InputOptions();
  @Mixin private CommonOptions common = new CommonOptions();

  Target target(PrintWriter err) {
    Choice choice = choice();
    if (vertex != null && mesh != null) {
      return meshTarget(vertex, mesh, choice != null ? choice : Choice.pixel(0, 0), err);
    } else if (vertex != null || mesh != null) {
      throw new InvalidInputException("--vertex and --mesh go together");
    }
    int[] extents =
        groups != null ? Numbers.groups(groups) : size != null ? Numbers.size(size) : new int[0];
    return new Launch(
            file,
            common.options(),
            shader -> asRendered(inputs.applyTo(shader), extents),
            choice,
            Arrays.stream(extents).boxed().toList(),
            line)
        .target();
  }

  /** Gives a shader that fills a picture what {@code render} would, such as its resolution. */
  private static Shader asRendered(Shader shader, int[] extents) {
    return extents.length == 2
        ? shader.setAll(Moment.STILL.uniforms(shader, Picture.blank(extents[0], extents[1])))
        : shader;
  }

  private Target meshTarget(Path vertexFile, Path meshFile, Choice choice, PrintWriter err) {
    int[] extents = Numbers.size(size != null ? size : "512x512");
    MeshScene scene =
        MeshScene.load(
            vertexFile,
            Shader.load(file, common.options(Stage.FRAGMENT)),
            meshFile,
            inputs,
            common,
            err);
    return Target.of(
        (device, probe) -> {
          Picture picture = Picture.blank(extents[0], extents[1]);
          scene.draw(
              picture,
              Moment.STILL,
              (pipeline, part) -> pipeline.on(device).draw(part, picture, probe));
        },
        choice);
  }

  private @Nullable Choice choice() {
    if (Stream.of(pixel, vertexIndex, invocation).filter(Objects::nonNull).count() > 1) {
      throw new InvalidInputException("give only one of --pixel, --vertex-index and --invocation");
    } else if (vertexIndex != null) {
      int[] index = Numbers.vertex(vertexIndex);
      return Choice.vertex(index[0], index[1]);
    } else if (invocation != null) {
      int[] id = Numbers.invocation(invocation);
      return Choice.invocation(id[0], id[1], id[2]);
    } else if (pixel == null) {
      return null;
    }
    int[] at = Numbers.pixel(pixel);
    int[] within = Numbers.sample(sample);
    return Choice.pixel(at[0], at[1]).at(within[0], within[1]).of(primitive);
  }
}
