package dev.spirvana.raster;

import dev.spirvana.device.Device;
import dev.spirvana.interpreter.Interpreter;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.semantics.Loader;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.Source;
import dev.spirvana.source.SourceCompiler;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.Decoration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shaders, meshes and pictures for the tests of drawing. */
final class Scenes {
  static final Device INTERPRETER = new Device(new Interpreter(), 2);

  /** Takes a position and a colour from {@link #mesh}. */
  static final String VERTEX =
      """
      layout(location = 0) in vec4 position;
      layout(location = 1) in vec4 given;
      layout(location = 0) out vec4 color;
      void main() { gl_Position = position; color = given; }
      """;

  static final String COLOR =
      """
      layout(location = 0) in vec4 color;
      layout(location = 0) out vec4 result;
      void main() { result = color; }
      """;

  private static final Map<String, EntryPoint> COMPILED = new ConcurrentHashMap<>();

  private Scenes() {}

  /** Compiles GLSL with no version line, and binds descriptors in order of binding. */
  static ShaderStage shader(Stage stage, String text, Descriptor... descriptors) {
    EntryPoint entry =
        COMPILED.computeIfAbsent(
            stage + text,
            key -> {
              Source source = new Source("test", "#version 460\n" + text);
              return Loader.load(
                      "test",
                      Binary.of(
                          SourceCompiler.installed()
                              .compile(source, CompileOptions.DEFAULTS.withStage(stage))
                              .words()))
                  .entryPoints()
                  .get(0);
            });
    Bindings bindings = new Bindings();
    for (Variable variable : entry.variables()) {
      int binding = variable.decorations().get(Decoration.Binding, descriptors.length);
      if (binding < descriptors.length) {
        bindings.bind(variable, List.of(descriptors[binding]));
      }
    }
    return new ShaderStage(entry, bindings);
  }

  /** The state for vertices of {@link #mesh}. */
  static PipelineState.Builder state() {
    Format format = Format.R32G32B32A32_SFLOAT;
    return PipelineState.builder()
        .attributes(
            List.of(
                new VertexAttribute(0, 0, format, 0, 32, 0),
                new VertexAttribute(1, 0, format, 16, 32, 0)));
  }

  static GraphicsPipeline pipeline(PipelineState.Builder state, ShaderStage... stages) {
    return pipeline(INTERPRETER, state, stages);
  }

  static GraphicsPipeline pipeline(
      Device device, PipelineState.Builder state, ShaderStage... stages) {
    return new GraphicsPipeline(device, List.of(stages), state.build(), line -> {});
  }

  static GraphicsPipeline pipeline(PipelineState.Builder state, String fragment) {
    return pipeline(state, shader(Stage.VERTEX, VERTEX), shader(Stage.FRAGMENT, fragment));
  }

  /** A white vertex. */
  static float[] at(double x, double y, double z, double w) {
    return new float[] {(float) x, (float) y, (float) z, (float) w, 1, 1, 1, 1};
  }

  static float[] at(double x, double y) {
    return at(x, y, 0.5, 1);
  }

  static float[] colored(float[] vertex, double... color) {
    float[] result = vertex.clone();
    for (int i = 0; i < color.length; i++) {
      result[4 + i] = (float) color[i];
    }
    return result;
  }

  /** A triangle that covers the viewport, and runs counter-clockwise in Vulkan. */
  static List<float[]> cover(double depth, double... color) {
    return Stream.of(at(-1, -1, depth, 1), at(-1, 3, depth, 1), at(3, -1, depth, 1))
        .map(vertex -> colored(vertex, color))
        .toList();
  }

  /** Triangles of all colours in perspective, some of them past the near plane. */
  static List<float[]> soup(long seed, int triangles, double size) {
    Random random = new Random(seed);
    List<float[]> vertices = new ArrayList<>();
    for (int i = 0; i < triangles; i++) {
      double x = random.nextDouble(-1, 1);
      double y = random.nextDouble(-1, 1);
      for (int corner = 0; corner < 3; corner++) {
        double w = random.nextDouble(0.5, 2);
        float[] vertex =
            at(
                (x + random.nextDouble(-size, size)) * w,
                (y + random.nextDouble(-size, size)) * w,
                random.nextDouble(-0.1, 1) * w,
                w);
        vertices.add(colored(vertex, random.doubles(4).toArray()));
      }
    }
    return vertices;
  }

  static Draw mesh(float[]... vertices) {
    return mesh(List.of(vertices));
  }

  static Draw mesh(List<float[]> vertices) {
    Buffer buffer = new Buffer(32L * vertices.size());
    Arrays.setAll(buffer.words(), i -> Float.floatToRawIntBits(vertices.get(i / 8)[i % 8]));
    return Draw.vertices(vertices.size()).withVertexBuffers(buffer);
  }

  static Image image(Format format, int width, int height, int samples) {
    return new Image(format, width, height, 1, 1, 1, samples);
  }

  static Image depth(Format format, int width, int height, float value) {
    Image image = new Image(format, width, height);
    Attachments.clearDepth(image.whole(), value);
    return image;
  }

  /** Draws into floats, one for each pixel. */
  static float[] red(GraphicsPipeline pipeline, int width, int height, Draw draw) {
    Image image = new Image(Format.R32_SFLOAT, width, height);
    pipeline.draw(Framebuffer.of(image), draw);
    return floats(image.readPacked(0));
  }

  static float[] floats(int[] words) {
    float[] floats = new float[words.length];
    for (int i = 0; i < words.length; i++) {
      floats[i] = Float.intBitsToFloat(words[i]);
    }
    return floats;
  }

  /** Rows of digits, with a dot for zero. */
  static List<String> digits(float[] values, int width) {
    StringBuilder text = new StringBuilder();
    for (float value : values) {
      text.append(value == 0 ? "." : Math.round(value));
    }
    return IntStream.range(0, values.length / width)
        .mapToObj(row -> text.substring(row * width, (row + 1) * width))
        .toList();
  }
}
