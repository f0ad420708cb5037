package dev.spirvana.cli;

import dev.spirvana.Picture;
import dev.spirvana.Shader;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.Stage;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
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

/** Renders a picture, an animation or a live window. */
@Command(
    name = "render",
    description = "Renders a full-screen fragment shader or, with --vertex and --mesh, a mesh.",
    sortOptions = false)
final class RenderCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "SHADER",
      description = "The fragment shader: GLSL, HLSL, or SPIR-V in any form.")
  private Path file = Path.of("");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT.png",
      description = "The picture to write.")
  private @Nullable Path output;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      description = "The size of the picture (default: 512x512).")
  private String size = "512x512";

  @Mixin private InputOptions inputs = new InputOptions();

  @Option(names = "--vertex", paramLabel = "V", description = "The vertex shader for --mesh.")
  private @Nullable Path vertex;

  @Option(
      names = "--mesh",
      paramLabel = "M.obj",
      description = "A mesh to draw, seen by a default camera.")
  private @Nullable Path mesh;

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "Smooths a mesh's edges with 2, 4, 8 or 16 samples for each pixel.")
  private int samples = 1;

  @Option(
      names = "--frames",
      paramLabel = "N",
      description = "Writes N frames, as OUT-0000.png and on.")
  private @Nullable Integer frames;

  @Option(
      names = "--fps",
      paramLabel = "RATE",
      description = "Frames in each second of the shader's time (default: 30).")
  private double rate = 30;

  @Option(names = "--window", description = "Shows a live preview, which reloads on save.")
  private boolean window;

  @Mixin private CommonOptions common = new CommonOptions();

  @Override
  public Integer call() throws InterruptedException {
    PrintWriter err = Objects.requireNonNull(spec).commandLine().getErr();
    int[] extents = Numbers.size(size);
    require((vertex == null) == (mesh == null), "--vertex and --mesh go together");
    require(List.of(1, 2, 4, 8, 16).contains(samples), "--samples must be 1, 2, 4, 8 or 16");
    require(samples == 1 || (mesh != null && !window), "--samples needs --mesh, and no --window");
    require(frames == null || frames >= 1, "--frames must be at least 1");
    require(rate > 0 && Double.isFinite(rate), "--fps must be above 0");
    if (window) {
      require(
          output == null && frames == null, "--window writes no files: leave out -o and --frames");
      List<Path> watched =
          Stream.concat(
                  Stream.of(file, vertex, mesh).filter(Objects::nonNull), inputs.files().stream())
              .toList();
      Preview.show(
          file.toString(), extents[0], extents[1], new LiveScene(() -> load(err), watched));
      return 0;
    } else if (output == null) {
      throw new InvalidInputException("say where the picture goes: -o OUT.png, or --window");
    }
    require(
        !output.toString().matches("(?i).*\\.(jpe?g|gif|bmp|webp|tiff?|exr|mp4)"),
        "-o: pictures are written as PNG, so name it .png");
    Scene scene = load(err);
    Picture picture = Picture.blank(extents[0], extents[1]).withSamples(samples);
    if (frames == null) {
      scene.draw(picture, Moment.STILL);
      picture.writePng(output);
      return 0;
    }
    try (ProgressBar progress = new ProgressBar(err, frames, Terminals.isAttached())) {
      for (int frame = 0; frame < frames; frame++) {
        scene.draw(picture, new Moment(frame, frame / rate, 1 / rate));
        picture.writePng(
            Path.of(
                output.toString().replaceFirst("(?i)\\.png$", "")
                    + String.format(Locale.ROOT, "-%04d.png", frame)));
        progress.show(frame + 1);
      }
    }
    return 0;
  }

  private Scene load(PrintWriter err) {
    // A name that tells another stage should get that answer, and not a fragment shader's errors.
    boolean other = file.toString().matches("(?i).*\\.(vert|tesc|tese|geom|comp)(\\.\\w+)?");
    Shader fragment = Shader.load(file, other ? common.options() : common.options(Stage.FRAGMENT));
    if (vertex == null || mesh == null) {
      return new ScreenScene(inputs.applyTo(fragment), err);
    }
    return MeshScene.load(vertex, fragment, mesh, inputs, common, err);
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new InvalidInputException(message);
    }
  }
}
