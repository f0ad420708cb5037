package dev.spirvana.raster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.source.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoverageTest {
  private static final int WIDTH = 1100;
  private static final int HEIGHT = 20;

  private static GraphicsPipeline counting(PipelineState.Builder state) {
    return Scenes.pipeline(state.blends(Blend.ADDITIVE), Scenes.COLOR);
  }

  /**
   * Two triangles for each cell of a grid, wound either way, with the inner corners moved at
   * random.
   */
  private static Draw grid(long seed, int cells, BiFunction<Double, Double, float[]> place) {
    Random random = new Random(seed);
    List<float[]> vertices = new ArrayList<>();
    for (int i = 0; i < (cells + 1) * (cells + 1); i++) {
      double[] at = {i % (cells + 1), Math.floorDiv(i, cells + 1)};
      for (int axis = 0; axis < 2; axis++) {
        at[axis] += at[axis] % cells == 0 ? 0 : random.nextDouble(-0.2, 0.2);
      }
      vertices.add(place.apply(2 * at[0] / cells - 1, 2 * at[1] / cells - 1));
    }
    int[] indices =
        IntStream.range(0, cells * cells)
            .map(cell -> cell + cell / cells)
            .flatMap(
                i -> IntStream.of(i, i + 1, i + cells + 1, i + 1, i + cells + 1, i + cells + 2))
            .toArray();
    return Draw.indexed(Draw.Indices.of(indices))
        .withVertexBuffers(Scenes.mesh(vertices).vertexBuffers().get(0));
  }

  private static void assertCoversOnce(Draw draw, int samples, String fragment) {
    Image image = Scenes.image(Format.R32_SFLOAT, WIDTH, HEIGHT, samples);
    Scenes.pipeline(Scenes.state().blends(Blend.ADDITIVE), fragment)
        .draw(Framebuffer.of(image), draw);
    assertThat(Arrays.stream(image.readPacked(0)).distinct().mapToObj(Float::intBitsToFloat))
        .containsExactly(1f);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8, 16})
  void aMeshCoversEachSampleOnce(int samples) {
    for (int cells : new int[] {2, 7, 50}) {
      assertCoversOnce(grid(samples + cells, cells, Scenes::at), samples, Scenes.COLOR);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"1 + dFdx(color.x)", "1 + 0 * gl_SampleID", "1 + dFdy(color.x) * gl_SampleID"})
  void aMeshCoversEachSampleOnceInQuadsAndPerSample(String one) {
    for (int samples : new int[] {1, 4}) {
      for (int cells : new int[] {3, 30}) {
        assertCoversOnce(
            grid(cells, cells, Scenes::at),
            samples,
            Scenes.COLOR.replace("= color", "= vec4(" + one + ")"));
      }
    }
  }

  @Test
  void cornersOnPixelCentresAreCoveredOnce() {
    for (int seed = 0; seed < 10; seed++) {
      assertCoversOnce(
          grid(
              seed,
              4,
              (x, y) ->
                  Scenes.at(
                      (2 * Math.rint(x * WIDTH * 0.6) + 1) / WIDTH,
                      (2 * Math.rint(y * HEIGHT * 0.6) + 1) / HEIGHT)),
          1,
          Scenes.COLOR);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {30, 1e3, 1e6, 1e12, 1e30})
  void aMeshThatReachesFarOffScreenCoversEachSampleOnce(double reach) {
    for (int seed = 0; seed < 8; seed++) {
      DoubleUnaryOperator stretch = v -> Math.abs(v) > 0.4 ? v * reach : v;
      assertCoversOnce(
          grid(
              seed,
              2 + 2 * (seed % 2),
              (x, y) -> Scenes.at(stretch.applyAsDouble(x), stretch.applyAsDouble(y))),
          1,
          Scenes.COLOR);
    }
  }

  @Test
  void aFloorThatCrossesTheNearPlaneAndPassesBehindTheEyeCoversEachSampleOnce() {
    for (int seed = 0; seed < 20; seed++) {
      assertCoversOnce(
          grid(
              seed,
              2 + seed,
              (x, y) -> Scenes.at(40 * x, 20 * y, 0.9 * (2 + 10 * y + x) - 0.5, 2 + 10 * y + x)),
          1 + 3 * (seed % 2),
          Scenes.COLOR);
    }
  }

  @Test
  void theNearPlaneCutsAMeshWithoutGapsOrOverlaps() {
    for (int seed = 0; seed < 10; seed++) {
      float[] counts =
          Scenes.red(
              counting(Scenes.state()),
              64,
              64,
              grid(seed, 3 + seed, (x, y) -> Scenes.at(x, y, x / 2, 1)));
      assertThat(Scenes.digits(counts, 64)).containsOnly(".".repeat(32) + "1".repeat(32));
    }
  }

  @Test
  void samplesOnTopAndLeftEdgesAreInside() {
    Draw square =
        Scenes.mesh(
            Scenes.at(-0.75, -0.75),
            Scenes.at(0.25, -0.75),
            Scenes.at(-0.75, 0.25),
            Scenes.at(0.25, 0.25));
    assertThat(
            Scenes.digits(
                Scenes.red(
                    counting(Scenes.state().topology(Topology.TRIANGLE_STRIP)), 4, 4, square),
                4))
        .containsExactly("11..", "11..", "....", "....");
  }

  @Test
  void aLineStripDrawsEachJointOnceAndNotItsEnd() {
    Draw strip =
        Scenes.mesh(
            Scenes.at(-0.75, -0.75),
            Scenes.at(0.75, -0.75),
            Scenes.at(0.75, 0.75),
            Scenes.at(-0.25, -0.25));
    assertThat(
            Scenes.digits(
                Scenes.red(counting(Scenes.state().topology(Topology.LINE_STRIP)), 4, 4, strip), 4))
        .containsExactly("1111", "...1", "..11", "...1");
  }

  @Test
  void aPointIsASquareWithCoordinates() {
    GraphicsPipeline pipeline =
        Scenes.pipeline(
            PipelineState.builder().topology(Topology.POINT_LIST),
            Scenes.shader(
                Stage.VERTEX, "void main() { gl_Position = vec4(0, 0, 0, 2); gl_PointSize = 2; }"),
            Scenes.shader(
                Stage.FRAGMENT,
                "layout(location = 0) out float r; void main() { r = dot(gl_PointCoord, vec2(4, 8)); }"));
    assertThat(Scenes.digits(Scenes.red(pipeline, 4, 4, Draw.vertices(1)), 4))
        .containsExactly("....", ".35.", ".79.", "....");
  }

  @Test
  void viewportScissorAndClipDistanceEachCut() {
    GraphicsPipeline pipeline =
        Scenes.pipeline(
            Scenes.state().viewports(Viewport.of(0, 0, 3, 4)).scissors(new Scissor(1, 0, 9, 9)),
            Scenes.shader(
                Stage.VERTEX,
                Scenes.VERTEX.replace(
                    "color = given;", "color = given; gl_ClipDistance[0] = position.y;")),
            Scenes.shader(Stage.FRAGMENT, Scenes.COLOR));
    assertThat(Scenes.digits(Scenes.red(pipeline, 4, 4, Scenes.mesh(Scenes.cover(0))), 4))
        .containsExactly("....", "....", ".11.", ".11.");
  }
}
