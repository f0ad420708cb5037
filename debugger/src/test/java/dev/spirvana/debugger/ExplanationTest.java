package dev.spirvana.debugger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.Capture;
import dev.spirvana.Mesh;
import dev.spirvana.Options;
import dev.spirvana.Pipeline;
import dev.spirvana.Shader;
import dev.spirvana.conformance.AmberScript;
import dev.spirvana.debugger.value.LiveValue;
import dev.spirvana.raster.Blend;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Rasterization;
import dev.spirvana.raster.Scissor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplanationTest {
  private static final String VERTEX =
      "#version 450\nlayout(location = 0) in vec3 position;\nvoid main() { gl_Position = vec4(position, 1); }";
  private static final Pipeline PIPELINE =
      Pipeline.of(
          Shader.of("plain.vert", VERTEX),
          Shader.of(
              "holed.frag",
              """
              #version 450
              layout(location = 0) out vec4 color;
              void main() {
                if (gl_FragCoord.x < 1.0)
                  discard;
                color = vec4(gl_FragCoord.z, 0, 1, 0.5);
              }
              """));

  @TempDir Path directory;

  private static Shader fragment(String body) {
    return Shader.of("test.frag", "#version 450\nlayout(location = 0) out vec4 color;\n" + body);
  }

  private static Optional<Culprit> culprit(String body) {
    return Explanation.of(Target.rendered(fragment(body), 4, 4, Choice.pixel(1, 2))).culprit();
  }

  @Test
  void blamesThePowThatReachedTheOutputAndNotAnEarlierNan() {
    Culprit culprit =
        culprit(
                """
                void main() {
                  float harmless = sqrt(-gl_FragCoord.x);
                  float shine = pow(0.5 - gl_FragCoord.y, 0.5);
                  color = vec4(isnan(harmless) ? 0.0 : harmless, shine * 2.0, 0, 1);
                }
                """)
            .orElseThrow();
    assertThat(culprit.line().line()).isEqualTo(5);
    assertThat(culprit.operation()).isEqualTo("pow(-2.0, 0.5)");
    assertThat(culprit.reason()).isEqualTo("pow of a negative base");
  }

  @Test
  void blamesNormalizeOfZeroInsideACalledFunction() {
    Culprit culprit =
        culprit(
                """
                vec3 towards(vec3 from, vec3 to) {
                  return normalize(to - from);
                }
                void main() {
                  color = vec4(towards(gl_FragCoord.xyz, vec3(1.5, 2.5, 0)), 1);
                }
                """)
            .orElseThrow();
    assertThat(culprit.operation()).isEqualTo("normalize((0.0, 0.0, 0.0))");
    assertThat(culprit.stack()).containsExactly("towards at test.frag:4", "main at test.frag:7");
  }

  @Test
  void followsANanBackToTheInfinityThatItWasMadeOf() {
    Culprit culprit =
        culprit(
                "void main() {\nfloat far = 1.0 / gl_FragCoord.z;\ncolor = vec4(far * gl_FragCoord.z);\n}")
            .orElseThrow();
    assertThat(culprit.line().line()).isEqualTo(5);
    assertThat(culprit.cause().operation()).isEqualTo("OpFDiv(1.0, 0.0)");
  }

  @Test
  void blamesNothingIfTheOutputIsFinite() {
    assertThat(
            culprit("void main() { float far = 1.0 / gl_FragCoord.z; color = vec4(1.0 / far); }"))
        .isEmpty();
  }

  /**
   * Triangles over the upper left half of the picture, each with its depth at the three corners.
   */
  private static Mesh triangles(float... depths) {
    float[] corners = {-1, -1, 1, -1, -1, 1};
    float[] positions = new float[3 * depths.length];
    for (int i = 0; i < depths.length; i++) {
      System.arraycopy(corners, 2 * (i % 3), positions, 3 * i, 2);
      positions[3 * i + 2] = depths[i];
    }
    return Mesh.triangles().with("position", 3, positions);
  }

  private static String explain(
      UnaryOperator<PipelineState.Builder> state, int x, int y, float... depths) {
    return Explanation.of(
            Target.drawn(PIPELINE.with(state), triangles(depths), 8, 8, Choice.pixel(x, y)))
        .text();
  }

  @Test
  void namesTheCauseOfEachKindOfMissingPixel() {
    Rasterization culling =
        new Rasterization(
            Rasterization.PolygonMode.FILL,
            Rasterization.CullMode.BACK,
            Rasterization.FrontFace.COUNTER_CLOCKWISE,
            1,
            false);
    assertThat(explain(state -> state, 7, 7, 0, 0, 0))
        .contains("is not drawn", "not covered by 1 primitive");
    assertThat(explain(state -> state.rasterization(culling), 2, 2, 0, 0, 0))
        .contains("primitive 0: culled");
    assertThat(explain(state -> state.rasterization(culling), 7, 7, 0, 0, 0))
        .doesNotContain("primitive 0");
    assertThat(explain(state -> state, 2, 2, 2, 2, 2)).contains("primitive 0: clipped");
    assertThat(explain(state -> state, 1, 1, -4, 1, 1))
        .as("a part of it")
        .contains("primitive 0: clipped");
    assertThat(explain(state -> state.scissors(new Scissor(0, 0, 2, 2)), 2, 2, 0, 0, 0))
        .contains("primitive 0: outside the scissor");
    assertThat(explain(state -> state, 0, 2, 0, 0, 0))
        .contains("primitive 0: discarded at holed.frag:5");
    assertThat(explain(state -> state, 2, 2, 0.25f, 0.25f, 0.25f, 0.5f, 0.5f, 0.5f))
        .contains(
            "primitive 0: written",
            "primitive 1: failed the depth test with 0.5 against a stored 0.25");
    assertThat(explain(state -> state.blends(Blend.ALPHA), 2, 2, 0, 0, 0))
        .contains("primitive 0: blended with (0.0, 0.0, 0.0, 0.0)");
  }

  @Test
  void explainsAFailedStencilTestInAScript() {
    AmberScript script =
        AmberScript.parse(
            """
            #!amber
            SHADER vertex vs PASSTHROUGH
            SHADER fragment fs GLSL
            #version 450
            layout(location = 0) out vec4 color;
            void main() { color = vec4(1); }
            END
            BUFFER frame FORMAT B8G8R8A8_UNORM
            BUFFER depth FORMAT D32_SFLOAT_S8_UINT
            PIPELINE graphics main
              ATTACH vs
              ATTACH fs
              FRAMEBUFFER_SIZE 4 4
              BIND BUFFER frame AS color LOCATION 0
              BIND BUFFER depth AS depth_stencil
              STENCIL front_and_back
                TEST on
                COMPARE_OP equal
                COMPARE_MASK 255
                REFERENCE 3
              END
            END
            RUN main DRAW_RECT POS 0 0 SIZE 4 4
            """,
            directory.resolve("stencil.amber"));
    assertThat(
            Explanation.of(Target.scripted(script, 23, Options.DEFAULTS, Choice.pixel(1, 0)))
                .text())
        .contains("failed the stencil test against a stored 0");
  }

  @Test
  void debugsTheFragmentThatShowsUnlessAPrimitiveIsChosen() {
    Mesh mesh = triangles(0.5f, 0.5f, 0.5f, 0.25f, 0.25f, 0.25f, 0.75f, 0.75f, 0.75f);
    Function<Choice, Debugger> open =
        choice -> Debugger.open(Target.drawn(PIPELINE, mesh, 8, 8, choice));
    assertThat(open.apply(Choice.pixel(2, 2)).evaluate("gl_FragCoord.z").scalar()).isEqualTo(0.25f);
    assertThat(open.apply(Choice.pixel(2, 2).of(0)).evaluate("gl_FragCoord.z").scalar())
        .isEqualTo(0.5f);
    assertThat(open.apply(Choice.vertex(7, 0)).evaluate("position").text())
        .isEqualTo("(1.0, -1.0, 0.75)");
    assertThatThrownBy(() -> open.apply(Choice.pixel(7, 7)))
        .hasMessageContaining("no fragment is shaded at pixel 7,7");
  }

  @Test
  void aCaptureOpensAtItsPixelWithRowsFromTheTop() {
    Path file = directory.resolve("toy.spvcap");
    Capture.ofRender(
            Shader.of(
                "toy.glsl",
                "uniform float gain = 2.0;\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(p / iResolution.xy, gain, 1); }"),
            4,
            8,
            1,
            0)
        .write(file);
    Debugger debugger =
        Debugger.open(
            new Launch(file, Options.DEFAULTS, shader -> shader, null, List.of(), 0).target());
    assertThat(debugger.stack()).map(CallFrame::function).containsExactly("mainImage");
    debugger.forward(Motion.CONTINUE);
    assertThat(debugger.stack())
        .map(CallFrame::toString)
        .containsExactly("mainImage at toy.glsl:2");
    assertThat(debugger.outputs().values())
        .map(LiveValue::text)
        .containsExactly("(0.375, 0.9375, 2.0, 1.0)");
  }

  @Test
  void mapsCostAndUndefinedBehaviourOverTheFrame() {
    Target target =
        Target.rendered(
            fragment(
                "void main() { color = vec4(sqrt(2.0 - gl_FragCoord.y)); for (int i = 0; i < int(gl_FragCoord.x); i++) color.a++; }"),
            4,
            3,
            Choice.pixel(0, 0));
    Heatmap cost = Heatmap.of(target, Heatmap.Measure.COST);
    List<Trace.Step> steps = new ArrayList<>();
    Trace.run(target, steps::add);
    assertThat(cost.at(0, 0)).isEqualTo(steps.size());
    assertThat(cost.peak()).isEqualTo(Choice.pixel(3, 0));
    assertThat(cost.picture().toArgb()[3]).isEqualTo(0xffffffff);
    assertThat(Heatmap.of(target, Heatmap.Measure.UNDEFINED).peak()).isEqualTo(Choice.pixel(0, 2));
  }
}
