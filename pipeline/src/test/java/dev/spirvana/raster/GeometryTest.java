package dev.spirvana.raster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.source.Stage;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeometryTest {
  private static final ShaderStage NUMBERED =
      Scenes.shader(
          Stage.VERTEX,
          "layout(location = 0) out int number; void main() { number = gl_VertexIndex; gl_Position = vec4(0, 0, 0, 1); }");

  /** The vertices of each primitive, as a geometry shader sees them. */
  private static List<String> assemble(Topology topology, String layout, Draw draw) {
    Buffer seen = new Buffer(64);
    String geometry =
        """
        layout(%s) in;
        layout(points, max_vertices = 1) out;
        layout(location = 0) in int number[];
        layout(binding = 0) buffer Seen { int seen[]; };
        void main() {
          int digits = 1;
          for (int i = 0; i < number.length(); i++) digits = digits * 16 + number[i];
          seen[gl_PrimitiveIDIn] = digits;
        }
        """
            .formatted(layout);
    Scenes.pipeline(
            PipelineState.builder().topology(topology).primitiveRestart(true),
            NUMBERED,
            Scenes.shader(Stage.GEOMETRY, geometry, seen.whole()))
        .draw(Framebuffer.empty(1, 1), draw);
    return Arrays.stream(seen.words())
        .takeWhile(word -> word != 0)
        .mapToObj(word -> Integer.toHexString(word).substring(1))
        .toList();
  }

  private static GraphicsPipeline tessellating(
      PipelineState.Builder state, String layout, float... levels) {
    String control =
        "layout(vertices = 1) out; void main() { gl_TessLevelOuter = float[](%s, %s, %s, %s); gl_TessLevelInner = float[](%s, %s); }"
            .formatted(levels[0], levels[1], levels[2], levels[3], levels[4], levels[5]);
    String evaluation =
        "layout(%s) in; void main() { gl_Position = vec4(gl_TessCoord.xy * %d - 1, 0, 1); }"
            .formatted(layout, layout.startsWith("triangles") ? 4 : 2);
    return Scenes.pipeline(
        state.topology(Topology.PATCH_LIST).patchControlPoints(1).blends(Blend.ADDITIVE),
        NUMBERED,
        Scenes.shader(Stage.TESSELLATION_CONTROL, control),
        Scenes.shader(Stage.TESSELLATION_EVALUATION, evaluation),
        Scenes.shader(
            Stage.FRAGMENT,
            "layout(location = 0) out float r; void main() { r = gl_FrontFacing ? 1 : 2; }"));
  }

  @Test
  void assemblesStripsFansAndAdjacency() {
    assertThat(assemble(Topology.TRIANGLE_STRIP, "triangles", Draw.vertices(5)))
        .containsExactly("012", "132", "234");
    assertThat(assemble(Topology.TRIANGLE_FAN, "triangles", Draw.vertices(4)))
        .containsExactly("120", "230");
    assertThat(assemble(Topology.LINE_STRIP_WITH_ADJACENCY, "lines_adjacency", Draw.vertices(5)))
        .containsExactly("0123", "1234");
    assertThat(
            assemble(
                Topology.TRIANGLE_STRIP_WITH_ADJACENCY, "triangles_adjacency", Draw.vertices(10)))
        .containsExactly("012643", "256840", "426987");
  }

  @Test
  void restartsOnByteIndicesBeforeAddingTheVertexOffset() {
    Draw draw =
        Draw.indexed(
            new Draw.Indices(Buffer.of(new byte[] {9, 0, 1, 2, -1, 3, -1, 4, 5}), 1, 1, 1));
    assertThat(assemble(Topology.LINE_STRIP, "lines", draw)).containsExactly("12", "23", "56");
    assertThat(assemble(Topology.LINE_LIST, "lines", draw)).containsExactly("12", "56");
  }

  @Test
  void fetchesUnalignedAttributesThatInstancesShare() {
    GraphicsPipeline pipeline =
        Scenes.pipeline(
            PipelineState.builder()
                .topology(Topology.POINT_LIST)
                .attributes(List.of(new VertexAttribute(0, 0, Format.R8G8B8_USCALED, 2, 3, 2))),
            Scenes.shader(
                Stage.VERTEX,
                "layout(location = 0) in vec4 a; layout(location = 0) out vec4 color; void main() { color = a.zzzz + a.w; gl_Position = vec4(gl_InstanceIndex / 2.0 - 1.25, 0, 0, 1); }"),
            Scenes.shader(Stage.FRAGMENT, Scenes.COLOR));
    Buffer buffer = Buffer.of(new byte[] {0, 0, 0, 0, 2, 0, 0, 4, 0, 0, 6});
    assertThat(
            Scenes.red(
                pipeline, 4, 1, Draw.vertices(1).withInstances(1, 4).withVertexBuffers(buffer)))
        .containsExactly(5, 5, 7, 7);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "quads, equal_spacing",
        "quads, fractional_odd_spacing",
        "triangles, equal_spacing",
        "triangles, fractional_even_spacing",
        "triangles, fractional_odd_spacing"
      })
  void aPatchCoversItsDomainOnceWithOneWinding(String layout) {
    for (float[] levels :
        new float[][] {
          {1, 1, 1, 1, 1, 1},
          {2.5f, 1, 7, 3, 1, 4.2f},
          {1, 9, 3.1f, 2, 6.5f, 1},
          {70, 64, 5, 64, 64, 11}
        }) {
      assertThat(
              Scenes.red(
                  tessellating(PipelineState.builder(), layout + ", ccw", levels),
                  61,
                  61,
                  Draw.vertices(1)))
          .containsOnly(1);
    }
  }

  @Test
  void levelsDecideHowManyPrimitivesAPatchGives() {
    BiFunction<String, Float, Long> primitives =
        (layout, level) ->
            tessellating(PipelineState.builder(), layout, level, level, level, level, level, level)
                    .draw(Framebuffer.empty(1, 1), Draw.vertices(100))
                    .primitives()
                / 100;
    assertThat(primitives.apply("quads", 4f)).isEqualTo(32);
    assertThat(primitives.apply("quads, point_mode", 4f)).isEqualTo(25);
    assertThat(primitives.apply("triangles", 3f)).isEqualTo(13);
    assertThat(primitives.apply("isolines, fractional_odd_spacing", 4f)).isEqualTo(20);
    assertThat(primitives.apply("quads", 0f)).isZero();
  }

  @Test
  void geometryInvocationsChooseLayersAndViewports() {
    String geometry =
        """
        layout(points, invocations = 2) in;
        layout(triangle_strip, max_vertices = 4) out;
        layout(location = 0) out vec4 color;
        void main() {
          for (int i = 0; i < 4; i++) {
            gl_Position = vec4(i % 2 * 2 - 1, i / 2 * 2 - 1, 0, 1);
            gl_Layer = gl_InvocationID;
            gl_ViewportIndex = 1 - gl_InvocationID;
            color = vec4(3 + gl_InvocationID);
            EmitVertex();
          }
        }
        """;
    Image image = new Image(Format.R32_SFLOAT, 2, 1, 1, 2, 1, 1);
    Scenes.pipeline(
            PipelineState.builder()
                .topology(Topology.POINT_LIST)
                .viewports(Viewport.of(0, 0, 1, 1), Viewport.of(1, 0, 1, 1)),
            NUMBERED,
            Scenes.shader(Stage.GEOMETRY, geometry),
            Scenes.shader(Stage.FRAGMENT, Scenes.COLOR))
        .draw(Framebuffer.of(image), Draw.vertices(1));
    assertThat(Scenes.floats(image.readPacked(0))).containsExactly(0, 3, 4, 0);
  }

  @Test
  void multiviewDrawsEachViewIntoItsLayer() {
    Image image = new Image(Format.R32_SFLOAT, 1, 1, 1, 3, 1, 1);
    String vertex =
        "#extension GL_EXT_multiview : require\n"
            + Scenes.VERTEX.replace("color = given", "color = given + gl_ViewIndex");
    Scenes.pipeline(
            Scenes.state(),
            Scenes.shader(Stage.VERTEX, vertex),
            Scenes.shader(Stage.FRAGMENT, Scenes.COLOR))
        .draw(Framebuffer.of(image).withViewMask(0b101), Scenes.mesh(Scenes.cover(0)));
    assertThat(Scenes.floats(image.readPacked(0))).containsExactly(1, 0, 3);
  }

  @Test
  void refusesInputsThatNothingFeeds() {
    assertThatThrownBy(() -> Scenes.pipeline(PipelineState.builder(), Scenes.COLOR))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("no vertex attribute at location 0");
    assertThatThrownBy(
            () -> Scenes.pipeline(Scenes.state(), Scenes.COLOR.replace("0) in", "2) in")))
        .hasMessageContaining("'color' (location 2) is read");
    assertThatThrownBy(() ->
            Scenes.pipeline(Scenes.state(), Scenes.COLOR)
                .draw(Framebuffer.empty(1, 1), Draw.vertices(3)))
        .hasMessageContaining("has 0 vertex buffers");
  }
}
