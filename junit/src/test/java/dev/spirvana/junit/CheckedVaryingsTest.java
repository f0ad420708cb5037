package dev.spirvana.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.spirvana.Mesh;
import dev.spirvana.Picture;
import dev.spirvana.Pipeline;
import dev.spirvana.Shader;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.raster.Topology;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An undefined word of a stage's output is a fault only if the next stage needs it. */
class CheckedVaryingsTest {
  /** Only x and y of {@code half_} are defined. */
  private static final String HALF = "vec4 half_; half_.xy = vec2(1);";

  private static final String CORNER =
      "gl_Position = vec4(gl_VertexIndex / 2 * 4 - 1, gl_VertexIndex % 2 * 4 - 1, 0, 1);";

  private static final String EVALUATION =
      """
      layout(triangles) in; layout(location = 0) in vec4 controls[]; layout(location = 0) out vec4 v;
      void main() { %s v = %s;
        gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) * gl_TessCoord; }
      """;

  private static Shader shader(String stage, String text) {
    return Shader.of("a." + stage, "#version 450\n" + text);
  }

  private static Shader fragment(String color) {
    return shader(
        "frag",
        """
        layout(location = 0) in vec4 v; layout(location = 0) out vec4 color;
        struct Pair { float a; vec4 b; };
        vec4 same(vec4 given) { return given; }
        void put(vec4 from, out vec4 to) { to = from; }
        void main() { Pair pair = Pair(1, v); vec4 copy; put(v, copy); color = vec4(%s); }
        """
            .formatted(color));
  }

  /** Draws with the half-defined value as an output of one stage, whose next reads a part of it. */
  private static Picture draw(String stage, String read) {
    Shader corners = shader("vert", "void main() {" + CORNER + "}");
    Shader control =
        shader(
            "tesc",
            """
            layout(vertices = 3) out; layout(location = 0) out vec4 controls[];
            void main() { %s controls[gl_InvocationID] = half_;
              gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
              gl_TessLevelOuter = float[](1, 1, 1, 1); gl_TessLevelInner = float[](1, 1); }
            """
                .formatted(HALF));
    Pipeline pipeline =
        switch (stage) {
          case "vert" ->
              Pipeline.of(
                  shader(
                      stage,
                      "layout(location = 0) out vec4 v; void main() {"
                          + HALF
                          + CORNER
                          + "v = half_; }"),
                  fragment(read));
          case "geom" ->
              Pipeline.of(
                  corners,
                  shader(
                      stage,
                      """
                      layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
                      layout(location = 0) out vec4 v; layout(location = 1) out float unread;
                      void main() { %s for (int i = 0; i < 3; i++) {
                        v = half_; unread = sqrt(-half_.x); gl_Position = gl_in[i].gl_Position; EmitVertex(); } }
                      """
                          .formatted(HALF)),
                  fragment(read));
          case "tese" ->
              Pipeline.of(
                  corners,
                  control,
                  shader(stage, EVALUATION.formatted(HALF, "half_")),
                  fragment(read));
          default ->
              Pipeline.of(
                  corners,
                  control,
                  shader(
                      "tese",
                      EVALUATION.formatted(
                          "v = vec4(0);",
                          "vec4(" + read.replace("v.", "controls[int(gl_TessCoord.x)].") + ")")),
                  fragment("v"));
        };
    return pipeline.draw(
        Mesh.of(stage.startsWith("tes") ? Topology.PATCH_LIST : Topology.TRIANGLE_LIST, 3), 2, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"vert", "tesc", "tese", "geom"})
  void everyStageMayLeaveUndefinedWhatIsNotRead(String stage) {
    assertThat(draw(stage, "v.xyxy").pixel(0, 0)).containsOnly(1);
    assertThatExceptionOfType(ShaderFaultException.class)
        .isThrownBy(() -> draw(stage, "v.z"))
        .withMessageStartingWith("a." + stage)
        .withMessageContaining("an undefined value reaches output '");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"v.#", "pair.b.#", "copy.#", "same(v).#", "(v * 2.0 - v).#", "vec4(0, v.wzy).@"})
  void copiesAreFollowedByComponent(String read) {
    assertThat(draw("vert", read.replace("#", "y").replace("@", "w")).pixel(0, 0)).containsOnly(1);
    assertThatExceptionOfType(ShaderFaultException.class)
        .isThrownBy(() -> draw("vert", read.replace("#", "w").replace("@", "y")));
  }
}
