package dev.spirvana;

import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.InputsFile;
import dev.spirvana.internal.values.Assignment;
import dev.spirvana.internal.values.Images;
import dev.spirvana.internal.values.Variant;
import dev.spirvana.raster.Conventions;
import dev.spirvana.raster.DepthState;
import dev.spirvana.raster.Draw;
import dev.spirvana.raster.DrawStatistics;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.GraphicsPipeline;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Probe;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.resource.CompareOp;
import dev.spirvana.source.Stage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Shaders that draw meshes together. Immutable, like a {@link Shader}.
 *
 * <pre>{@code
 * Picture picture =
 *     Pipeline.of(Shader.load("mesh.vert"), Shader.load("mesh.frag"))
 *         .set("viewProjection", matrix)
 *         .set("albedo", Picture.read(Path.of("brick.png")))
 *         .draw(mesh, 640, 480);
 * }</pre>
 *
 * <p>Nearer fragments hide farther ones, nothing is culled or blended, and the vertex shader's
 * dialect decides between Vulkan's and OpenGL's conventions; {@link #with} changes any of that. For
 * several attachments, use a {@link GraphicsPipeline} with {@link Shader#toStage}.
 */
public final class Pipeline {
  private final List<Shader> shaders;
  private final PipelineState state;
  private final Consumer<String> printer;

  private Pipeline(List<Shader> shaders, PipelineState state, Consumer<String> printer) {
    this.printer = printer;
    this.shaders = shaders;
    this.state = state;
  }

  /** A vertex shader, on whose device the draws run, and the stages after it. */
  public static Pipeline of(Shader vertex, Shader... later) {
    if (vertex.stage() != Stage.VERTEX) {
      throw new InvalidInputException(
          vertex.name()
              + ": a pipeline starts with a vertex shader, and this is a "
              + vertex.stage().label()
              + " shader");
    }
    return new Pipeline(
        Stream.concat(Stream.of(vertex), Arrays.stream(later)).toList(),
        PipelineState.builder()
            .conventions(
                vertex.values().code().usesOpenGlConventions()
                    ? Conventions.OPENGL
                    : Conventions.VULKAN)
            .depth(DepthState.of(true, true, CompareOp.LESS_OR_EQUAL))
            .build(),
        line -> {});
  }

  public List<Shader> shaders() {
    return shaders;
  }

  public PipelineState state() {
    return state;
  }

  /** Changes the fixed-function state: {@code with(state -> state.blends(Blend.ALPHA))}. */
  public Pipeline with(UnaryOperator<PipelineState.Builder> change) {
    return new Pipeline(shaders, change.apply(state.toBuilder()).build(), printer);
  }

  /** The same pipeline, whose draws hand over the lines of {@code debugPrintf}, from any thread. */
  public Pipeline printingTo(Consumer<String> lines) {
    return new Pipeline(shaders, state, lines);
  }

  /** Like {@link Shader#set}, in every stage that has the name. */
  public Pipeline set(String path, Object value, Object... more) {
    return with(List.of(Shader.assignment(shaders.get(0).name(), path, value, more)));
  }

  /** Sets all that an inputs file holds, each value in every stage that has its name. */
  public Pipeline withInputs(Path json) {
    return with(InputsFile.read(json));
  }

  private Pipeline with(List<Assignment> assignments) {
    for (Assignment assignment : assignments) {
      if (shaders.stream().noneMatch(shader -> shader.has(assignment.path()))) {
        List<String> known =
            shaders.stream()
                .flatMap(shader -> shader.values().variant().spellings().stream())
                .distinct()
                .toList();
        throw Variant.unknown(assignment.path(), known).at(assignment.origin().place(List.of()));
      }
    }
    return new Pipeline(
        shaders.stream()
            .map(shader -> shader.with(assignments, path -> !shader.has(path)))
            .toList(),
        state,
        printer);
  }

  /** The same pipeline, whose draws run on another device; see {@link Shader#on(Device)}. */
  public Pipeline on(Device device) {
    return new Pipeline(shaders.stream().map(shader -> shader.on(device)).toList(), state, printer);
  }

  /** Draws a mesh into a new, transparent black picture. */
  public Picture draw(Mesh mesh, int width, int height) {
    Picture picture = Picture.blank(width, height);
    draw(mesh, picture);
    return picture;
  }

  /** Draws a mesh over what a picture holds. The statistics can say why nothing appeared. */
  public DrawStatistics draw(Mesh mesh, Picture target) {
    target.paintedBy((x, y) -> FragmentCapture.of(this, mesh, target, x, y));
    return draw(mesh, target, Optional.empty());
  }

  /**
   * Like {@link #draw(Mesh, Picture)}, while a probe watches a vertex, or a pixel whose row counts
   * as the shaders' do.
   */
  public DrawStatistics draw(Mesh mesh, Picture target, Probe probe) {
    return draw(mesh, target, Optional.of(probe));
  }

  private DrawStatistics draw(Mesh mesh, Picture target, Optional<Probe> probe) {
    Shader vertex = shaders.get(0);
    VertexFeed feed = new VertexFeed(vertex.values(), mesh);
    List<ShaderStage> stages =
        new ArrayList<>(
            List.of(new ShaderStage(vertex.entryPoint(), vertex.values().bind(feed::feeds))));
    for (Shader later : shaders.subList(1, shaders.size())) {
      stages.add(later.with(later.values().forTarget(target.width(), target.height())).toStage());
    }
    GraphicsPipeline pipeline =
        new GraphicsPipeline(
            vertex.device(),
            stages,
            state.toBuilder().topology(mesh.topology()).attributes(feed.attributes()).build(),
            printer);
    Framebuffer framebuffer = Framebuffer.of(target.canvas(), target.depth());
    Draw draw = mesh.toDraw().withVertexBuffers(feed.buffers());
    flipForOpenGl(target);
    try {
      return probe.isEmpty()
          ? pipeline.draw(framebuffer, draw)
          : pipeline.draw(framebuffer, draw, probe.get());
    } finally {
      flipForOpenGl(target);
      target.resolve(vertex.device());
    }
  }

  private void flipForOpenGl(Picture target) {
    if (state.conventions() == Conventions.OPENGL) {
      Images.flip(target.canvas());
      Images.flip(target.depth());
    }
  }
}
