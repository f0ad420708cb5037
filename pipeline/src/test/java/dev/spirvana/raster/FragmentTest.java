package dev.spirvana.raster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.spirvana.model.Variable;
import dev.spirvana.resource.CompareOp;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.StorageClass;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class FragmentTest {
  private static final String OUT = "layout(location = 0) out float r;\n";

  private static int blended(PipelineState.Builder state, String fragment) {
    Image image = new Image(Format.R8G8B8A8_UNORM, 1, 1);
    image.writePacked(0, new int[] {0x80_c8_64_28});
    Scenes.pipeline(state, fragment)
        .draw(Framebuffer.of(image), Scenes.mesh(Scenes.cover(0, 1, 0, 0.2, 0.25)));
    return image.readPacked(0)[0];
  }

  @Test
  void varyingsFollowPerspectiveUnlessToldNotTo() {
    Draw line =
        Scenes.mesh(
            Scenes.colored(Scenes.at(-1, 0, 0, 1), 4), Scenes.colored(Scenes.at(3, 0, 0, 3), 8));
    Function<String, float[]> draw =
        qualifier ->
            Scenes.red(
                Scenes.pipeline(
                    Scenes.state().topology(Topology.LINE_LIST),
                    Scenes.COLOR.replace(") in", ") " + qualifier + " in")),
                2,
                1,
                line);
    assertThat(draw.apply("smooth")).containsExactly(new float[] {4.4f, 6}, within(1e-5f));
    assertThat(draw.apply("noperspective")).containsExactly(new float[] {5, 7}, within(1e-5f));
    assertThat(draw.apply("flat")).containsExactly(4, 4);
  }

  @Test
  void clippingLeavesVaryingsAsTheyWere() {
    Draw draw =
        Scenes.mesh(
            Scenes.colored(Scenes.at(-2, -2, -1, 2), 0),
            Scenes.colored(Scenes.at(-1, 3, 0.5, 1), 1),
            Scenes.colored(Scenes.at(9, -3, 2, 3), 5));
    float[] clipped = Scenes.red(Scenes.pipeline(Scenes.state(), Scenes.COLOR), 16, 16, draw);
    float[] whole =
        Scenes.red(
            Scenes.pipeline(Scenes.state().depth(DepthState.OFF.withClamp(true)), Scenes.COLOR),
            16,
            16,
            draw);
    assertThat(clipped[0]).isZero();
    assertThat(Arrays.copyOfRange(clipped, 240, 256))
        .containsExactly(Arrays.copyOfRange(whole, 240, 256), within(2e-3f));
  }

  @Test
  void blendsMasksAndCombinesBits() {
    assertThat(blended(Scenes.state().blends(Blend.ALPHA), Scenes.COLOR)).isEqualTo(0xa0_a3_4b_5e);
    assertThat(blended(Scenes.state().blends(Blend.OFF.withWriteMask(0b0101)), Scenes.COLOR))
        .isEqualTo(0x80_33_64_ff);
    assertThat(blended(Scenes.state().logicOp(LogicOp.AND_INVERTED), Scenes.COLOR))
        .isEqualTo(~0x40_33_00_ff & 0x80_c8_64_28);
    Blend.Equation subtract =
        new Blend.Equation(
            Blend.Factor.CONSTANT_COLOR, Blend.Factor.ONE, Blend.Operator.REVERSE_SUBTRACT);
    assertThat(
            blended(
                Scenes.state()
                    .blends(Blend.of(subtract))
                    .blendConstant(new Blend.Constant(1, 1, 1, 0)),
                Scenes.COLOR))
        .isEqualTo(0x80_95_64_00);
  }

  @Test
  void blendsWithASecondSource() {
    String fragment =
        "layout(location = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b; void main() { a = vec4(0); b = vec4(0.5, 0.25, 1, 0); }";
    assertThat(
            blended(
                Scenes.state()
                    .blends(
                        Blend.of(
                            new Blend.Equation(
                                Blend.Factor.ONE, Blend.Factor.SRC1_COLOR, Blend.Operator.ADD))),
                fragment))
        .isEqualTo(0x00_c8_19_14);
  }

  @Test
  void stencilCountsDepthFailuresByFaceWithNoFragmentShader() {
    Image image = Scenes.depth(Format.D24_UNORM_S8_UINT, 1, 1, 0.25f);
    Attachments.clearStencil(image.whole(), 7);
    Function<StencilState.Action, StencilState.Face> onDepthFail =
        action ->
            new StencilState.Face(
                StencilState.Action.ZERO,
                StencilState.Action.ZERO,
                action,
                CompareOp.LESS,
                0xff,
                0xff,
                1);
    StencilState stencil =
        new StencilState(
            onDepthFail.apply(StencilState.Action.INCREMENT_AND_WRAP),
            onDepthFail.apply(StencilState.Action.DECREMENT_AND_WRAP));
    DrawStatistics statistics =
        Scenes.pipeline(
                Scenes.state().depth(DepthState.LESS).stencil(stencil),
                Scenes.shader(Stage.VERTEX, Scenes.VERTEX))
            .draw(
                Framebuffer.of(image),
                Draw.indexed(Draw.Indices.of(0, 1, 2, 0, 1, 2, 0, 1, 2, 2, 1, 0))
                    .withVertexBuffers(Scenes.mesh(Scenes.cover(0.5)).vertexBuffers().get(0)));
    assertThat(image.readPacked(0)).containsExactly(0x09_400000);
    assertThat(statistics.depthFailed()).isEqualTo(4);
  }

  @Test
  void aDiscardedFragmentWritesDepthOnlyWithEarlyTests() {
    for (boolean early : new boolean[] {false, true}) {
      Image depth = Scenes.depth(Format.D32_SFLOAT, 1, 1, 1);
      Scenes.pipeline(
              Scenes.state().depth(DepthState.LESS),
              (early ? "layout(early_fragment_tests) in;" : "") + "void main() { discard; }")
          .draw(Framebuffer.of(depth), Scenes.mesh(Scenes.cover(0.5)));
      assertThat(Scenes.floats(depth.readPacked(0))).containsExactly(early ? 0.5f : 1);
    }
  }

  @Test
  void aShaderAloneGetsPlanesAndTheirDerivatives() {
    ShaderStage stage =
        Scenes.shader(
            Stage.FRAGMENT,
            OUT + "layout(location = 3) in vec2 v; void main() { r = v.x + dFdy(v.y); }");
    Variable input = stage.entry().variables(StorageClass.Input).get(0);
    Varyings.Plane plane =
        new Varyings.Plane(
            new int[] {Float.floatToRawIntBits(3), 0}, new float[] {1}, new float[] {-1, 2});
    Image image = new Image(Format.R32_SFLOAT, 3, 3);
    Scenes.pipeline(PipelineState.builder(), stage)
        .fill(Framebuffer.of(image), new Varyings(1, 2, Map.of(input, plane)));
    assertThat(Scenes.digits(Scenes.floats(image.readPacked(0)), 3))
        .containsExactly("678", "567", "456");
  }

  @Test
  void openGlMatchesNamesTakesTheLastVertexAndHasItsOwnDepthAndWinding() {
    GraphicsPipeline pipeline =
        Scenes.pipeline(
            Scenes.state().conventions(Conventions.OPENGL),
            Scenes.shader(
                Stage.VERTEX,
                Scenes.VERTEX.replace("color = given", "color = vec4(gl_VertexIndex)")),
            Scenes.shader(
                Stage.FRAGMENT,
                OUT
                    + "layout(location = 5) flat in vec4 color; void main() { r = color.r + gl_FragCoord.z + (gl_FrontFacing ? 10 : 20); }"));
    assertThat(Scenes.red(pipeline, 1, 1, Scenes.mesh(Scenes.cover(-0.5)))).containsExactly(22.25f);
  }

  @Test
  void statisticsExplainAnEmptyPicture() {
    Framebuffer target =
        Framebuffer.of(new Image(Format.R8_UNORM, 2, 2), Scenes.depth(Format.D16_UNORM, 2, 2, 0));
    Draw cover = Scenes.mesh(Scenes.cover(0.5));
    GraphicsPipeline plain = Scenes.pipeline(Scenes.state(), Scenes.COLOR);
    Rasterization culling =
        Rasterization.DEFAULT.withCulling(
            Rasterization.CullMode.FRONT, Rasterization.FrontFace.COUNTER_CLOCKWISE);
    assertThat(plain.draw(target, cover).whyEmpty()).isEmpty();
    assertThat(plain.draw(target, cover.withRange(0, 2)).whyEmpty().orElseThrow())
        .contains("no primitives");
    assertThat(plain.draw(target, Scenes.mesh(Scenes.cover(-0.5))).whyEmpty().orElseThrow())
        .contains("clipped");
    assertThat(plain.draw(target, Scenes.mesh(Scenes.cover(Double.NaN))).whyEmpty().orElseThrow())
        .contains("clipped");
    assertThat(
            Scenes.pipeline(Scenes.state().rasterization(culling), Scenes.COLOR)
                .draw(target, cover)
                .whyEmpty()
                .orElseThrow())
        .contains("culled");
    assertThat(
            Scenes.pipeline(Scenes.state().depth(DepthState.LESS), Scenes.COLOR)
                .draw(target, cover)
                .whyEmpty()
                .orElseThrow())
        .startsWith("4 of 4 fragments failed the depth test");
    assertThat(
            Scenes.pipeline(Scenes.state(), "void main() { discard; }")
                .draw(target, cover)
                .whyEmpty()
                .orElseThrow())
        .contains("discarded");
  }
}
