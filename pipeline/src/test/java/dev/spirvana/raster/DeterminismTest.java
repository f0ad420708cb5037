package dev.spirvana.raster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.device.Device;
import dev.spirvana.interpreter.Interpreter;
import dev.spirvana.jit.Jit;
import dev.spirvana.program.Engine;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.CompareOp;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.source.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeterminismTest {
  private static final int SIZE = 96;

  /** The colours, the depths and the statistics. */
  private static List<Object> draw(
      Device device,
      PipelineState.Builder state,
      String fragment,
      Format depthFormat,
      float cleared,
      Draw draw) {
    Image color = new Image(Format.R8G8B8A8_UNORM, SIZE, SIZE);
    Image depth = Scenes.depth(depthFormat, SIZE, SIZE, cleared);
    DrawStatistics statistics =
        Scenes.pipeline(
                device,
                state,
                Scenes.shader(Stage.VERTEX, Scenes.VERTEX),
                Scenes.shader(Stage.FRAGMENT, fragment))
            .draw(Framebuffer.of(color, depth), draw);
    assertThat(statistics.shaded()).isGreaterThan(SIZE * SIZE / 2);
    return List.of(color.readPacked(0), depth.readPacked(0), statistics);
  }

  @ParameterizedTest
  @ValueSource(strings = {"color", "color + fwidth(color)", "subgroupAdd(color) / 32"})
  void drawsInOneCallGiveWhatTheyDoOneByOne(String value) {
    String fragment =
        "#extension GL_KHR_shader_subgroup_arithmetic : enable\n"
            + Scenes.COLOR.replace("= color", "= " + value);
    Draw whole = Scenes.mesh(Scenes.soup(2, 2500, 0.12));
    List<Draw> draws = new ArrayList<>();
    for (int first = 0, count = 0; first + count <= whole.count(); first += count, count += 27) {
      draws.add(whole.withRange(first, count).withInstances(0, count % 4));
    }
    for (Blend blend : List.of(Blend.OFF, Blend.ALPHA)) {
      GraphicsPipeline pipeline =
          Scenes.pipeline(Scenes.state().depth(DepthState.LESS).blends(blend), fragment);
      Image together = new Image(Format.R8G8B8A8_UNORM, SIZE, SIZE);
      Image apart = new Image(Format.R8G8B8A8_UNORM, SIZE, SIZE);
      Framebuffer target = Framebuffer.of(apart, Scenes.depth(Format.D32_SFLOAT, SIZE, SIZE, 1));

      DrawStatistics statistics =
          pipeline.draw(
              Framebuffer.of(together, Scenes.depth(Format.D32_SFLOAT, SIZE, SIZE, 1)), draws);

      assertThat(statistics.shaded()).isGreaterThan(SIZE * SIZE / 2);
      assertThat(
              draws.stream().map(draw -> pipeline.draw(target, draw)).reduce(DrawStatistics::plus))
          .contains(statistics);
      assertThat(together.readPacked(0)).isEqualTo(apart.readPacked(0));
    }
  }

  @Test
  void eachDrawOfACallRestartsItsOwnStrips() {
    Buffer vertices = Scenes.mesh(Scenes.soup(3, 100, 0.12)).vertexBuffers().getFirst();
    int[] indices = IntStream.range(0, 300).map(i -> i % 7 == 6 || i % 31 == 0 ? -1 : i).toArray();
    Draw whole = Draw.indexed(Draw.Indices.of(indices)).withVertexBuffers(vertices);
    List<Draw> draws = IntStream.range(0, 40).mapToObj(i -> whole.withRange(5 * i, 2 * i)).toList();
    GraphicsPipeline pipeline =
        Scenes.pipeline(
            Scenes.state()
                .topology(Topology.TRIANGLE_STRIP)
                .primitiveRestart(true)
                .blends(Blend.ALPHA),
            Scenes.COLOR);
    Image together = new Image(Format.R8G8B8A8_UNORM, 32, 32);
    Image apart = new Image(Format.R8G8B8A8_UNORM, 32, 32);

    assertThat(pipeline.draw(Framebuffer.of(together), draws).shaded()).isGreaterThan(1000);
    draws.forEach(draw -> pipeline.draw(Framebuffer.of(apart), draw));

    assertThat(together.readPacked(0)).isEqualTo(apart.readPacked(0));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "color",
        "color + fwidth(color)",
        "subgroupAdd(color) / 32",
        "color; if (color.a < 0.3) discard"
      })
  void picturesAreTheSameOnOneTwoAndSevenThreadsAndOnBothEngines(String value) {
    String fragment =
        "#extension GL_KHR_shader_subgroup_arithmetic : enable\n"
            + Scenes.COLOR.replace("= color", "= " + value);
    Draw draw = Scenes.mesh(Scenes.soup(1, 3000, 0.12));
    for (Blend blend : List.of(Blend.OFF, Blend.ALPHA)) {
      PipelineState.Builder state = Scenes.state().depth(DepthState.LESS).blends(blend);
      List<Object> expected =
          draw(new Device(new Interpreter(), 1), state, fragment, Format.D32_SFLOAT, 1, draw);
      for (Device device :
          List.of(
              Scenes.INTERPRETER, new Device(new Interpreter(), 7), new Device(Jit.tiered(), 2))) {
        assertThat(draw(device, state, fragment, Format.D32_SFLOAT, 1, draw).toArray())
            .isEqualTo(expected.toArray());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"D16_UNORM", "D24_UNORM_S8_UINT", "D32_SFLOAT"})
  void resolvingDepthBeforeShadingChangesNothing(Format format) {
    List<float[]> twice = new ArrayList<>(Scenes.soup(2, 300, 0.4));
    twice.addAll(twice.stream().map(vertex -> Scenes.colored(vertex, 0.5)).toList());
    for (CompareOp compare :
        List.of(
            CompareOp.LESS,
            CompareOp.LESS_OR_EQUAL,
            CompareOp.GREATER,
            CompareOp.GREATER_OR_EQUAL)) {
      for (String fragment :
          List.of(
              Scenes.COLOR,
              Scenes.COLOR.replace("= color", "= color + fwidth(color)"),
              Scenes.COLOR.replace("= color", "= color; if (color.a < 0.3) discard"),
              Scenes.COLOR.replace("= color", "= fwidth(color); if (color.a < 0.3) discard"),
              Scenes.COLOR.replace(
                  "= color", "= fwidth(vec4(gl_SampleMaskIn[0])); if (color.a < 0.3) discard"))) {
        DepthState depth = DepthState.of(true, true, compare).withClamp(true);
        // Bounds that exclude nothing keep the test in the shader's batch.
        assertThat(
                draw(
                        Scenes.INTERPRETER,
                        Scenes.state().depth(depth),
                        fragment,
                        format,
                        0.5f,
                        Scenes.mesh(twice))
                    .toArray())
            .isEqualTo(
                draw(
                        Scenes.INTERPRETER,
                        Scenes.state().depth(depth.withBounds(0, 1)),
                        fragment,
                        format,
                        0.5f,
                        Scenes.mesh(twice))
                    .toArray());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 16})
  void resolvingSamplesBeforeShadingChangesNothing(int samples) {
    for (String fragment :
        List.of(
            Scenes.COLOR,
            Scenes.COLOR.replace(") in", ") centroid in"),
            Scenes.COLOR.replace("= color", "= interpolateAtCentroid(color)"),
            Scenes.COLOR.replace("= color", "= color / gl_SampleMaskIn[0]"))) {
      assertThat(drawSamples(DepthState.LESS, fragment, samples))
          .isEqualTo(drawSamples(DepthState.LESS.withBounds(0, 1), fragment, samples));
    }
  }

  private static Object[] drawSamples(DepthState state, String fragment, int samples) {
    Image color = Scenes.image(Format.R8G8B8A8_UNORM, 128, 24, samples);
    Image depth = Scenes.image(Format.D32_SFLOAT, 128, 24, samples);
    Attachments.clearDepth(depth.whole(), 1);
    DrawStatistics statistics =
        Scenes.pipeline(Scenes.state().depth(state), fragment)
            .draw(Framebuffer.of(color, depth), Scenes.mesh(Scenes.soup(3, 40, 1)));
    assertThat(statistics.depthFailed()).isPositive();
    return new Object[] {color.readPacked(0), depth.readPacked(0), statistics};
  }

  @Test
  void trianglesComeOutTheSameInSharedBatchesAndInTheirOwn() {
    Draw draw = Scenes.mesh(Scenes.soup(6, 200, 0.3));
    String fragment = Scenes.COLOR.replace("= color", "= color; if (color.a < 0.3) discard");
    PipelineState.Builder state = Scenes.state().depth(DepthState.LESS).blends(Blend.ALPHA);
    GraphicsPipeline pipeline = Scenes.pipeline(state, fragment);
    List<int[]> pictures = new ArrayList<>();
    for (int vertices : new int[] {3, draw.count()}) {
      Image color = new Image(Format.R16G16B16A16_SFLOAT, SIZE, SIZE);
      Framebuffer target = Framebuffer.of(color, Scenes.depth(Format.D16_UNORM, SIZE, SIZE, 1));
      for (int first = 0; first < draw.count(); first += vertices) {
        pipeline.draw(target, draw.withRange(first, vertices));
      }
      pictures.add(color.readPacked(0));
    }
    assertThat(pictures.get(0)).isEqualTo(pictures.get(1));
  }

  @Test
  void oneDrawOfManyWavesEqualsItsPartsInOrder() {
    Draw draw = Scenes.mesh(Scenes.soup(3, 70_000, 0.02));
    GraphicsPipeline pipeline = Scenes.pipeline(Scenes.state().blends(Blend.ALPHA), Scenes.COLOR);
    Image whole = new Image(Format.R8G8B8A8_UNORM, SIZE, SIZE);
    Image parts = new Image(Format.R8G8B8A8_UNORM, SIZE, SIZE);
    DrawStatistics sum = DrawStatistics.ZERO;
    for (int first = 0; first < draw.count(); first += 2100) {
      sum = sum.plus(pipeline.draw(Framebuffer.of(parts), draw.withRange(first, 2100)));
    }
    assertThat(pipeline.draw(Framebuffer.of(whole), draw)).isEqualTo(sum);
    assertThat(whole.words()).isEqualTo(parts.words());
  }

  @ParameterizedTest
  @ValueSource(strings = {"pixel_interlock_ordered", "sample_interlock_ordered"})
  void interlockGivesTheSequentialResult(String mode) {
    String fragment =
        """
        #extension GL_ARB_fragment_shader_interlock : require
        layout(%s) in;
        layout(binding = 0) coherent buffer Hashes { int hashes[]; };
        void main() {
          int at = int(gl_FragCoord.y) * 64 + int(gl_FragCoord.x);
          beginInvocationInterlockARB();
          hashes[at] = hashes[at] * 31 + gl_PrimitiveID / 2;
          endInvocationInterlockARB();
        }
        """
            .formatted(mode);
    Random random = new Random(4);
    List<float[]> vertices = new ArrayList<>();
    int[] expected = new int[64 * 64];
    for (int rectangle = 0; rectangle < 3000; rectangle++) {
      int x = random.nextInt(52);
      int y = random.nextInt(52);
      int width = random.nextInt(1, 13);
      int height = random.nextInt(1, 13);
      for (int corner : new int[] {0, 1, 2, 2, 1, 3}) {
        vertices.add(
            Scenes.at(
                (x + (corner & 1) * width) / 32.0 - 1, (y + (corner >> 1) * height) / 32.0 - 1));
      }
      for (int i = 0; i < width * height; i++) {
        int at = (y + i / width) * 64 + x + i % width;
        expected[at] = expected[at] * 31 + rectangle;
      }
    }
    for (Engine engine : List.of(new Interpreter(), Jit.eager())) {
      Buffer hashes = new Buffer(4L * expected.length);
      Scenes.pipeline(
              new Device(engine, 7),
              Scenes.state(),
              Scenes.shader(Stage.VERTEX, Scenes.VERTEX),
              Scenes.shader(Stage.FRAGMENT, fragment, hashes.whole()))
          .draw(Framebuffer.empty(64, 64), Scenes.mesh(vertices));
      assertThat(hashes.words()).isEqualTo(expected);
    }
  }
}
