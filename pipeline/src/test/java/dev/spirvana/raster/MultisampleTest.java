package dev.spirvana.raster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MultisampleTest {
  /** Covers the left half of the viewport: of four samples in one pixel, numbers 0 and 2. */
  private static final Draw LEFT_HALF =
      Scenes.mesh(
          Scenes.colored(Scenes.at(0, -9), 8),
          Scenes.colored(Scenes.at(0, 9), 8),
          Scenes.colored(Scenes.at(-8, 0), 0));

  private static float[] samples(PipelineState.Builder state, String fragment, Draw draw) {
    Image image = Scenes.image(Format.R32_SFLOAT, 1, 1, 4);
    Scenes.pipeline(state, fragment).draw(Framebuffer.of(image), draw);
    return Scenes.floats(image.readPacked(0));
  }

  @Test
  void aSecondSubpassReadsEachSampleOfTheFirstAndIsResolved() {
    Image albedo = Scenes.image(Format.R32_SFLOAT, 1, 1, 4);
    Image lit = Scenes.image(Format.R32_SFLOAT, 1, 1, 4);
    Image resolved = new Image(Format.R32_SFLOAT, 1, 1);
    GraphicsPipeline first = Scenes.pipeline(Scenes.state(), Scenes.COLOR);
    GraphicsPipeline second =
        Scenes.pipeline(
            Scenes.state(),
            """
            layout(input_attachment_index = 0, binding = 0) uniform subpassInputMS albedo;
            layout(location = 0) out float lit;
            void main() { lit = subpassLoad(albedo, gl_SampleID).r * (gl_SampleID + 1); }
            """);
    Attachments.clear(albedo.whole(), 1, 0, 0, 0);
    RenderPass.of(
            new RenderPass.Subpass(Framebuffer.of(albedo), target -> first.draw(target, LEFT_HALF)),
            new RenderPass.Subpass(
                Framebuffer.of(lit).withInputs(List.of(albedo.whole())),
                Map.of(0, resolved.whole()),
                target -> second.fill(target, Varyings.NONE)))
        .run(Scenes.INTERPRETER);
    assertThat(Scenes.floats(albedo.readPacked(0))).containsExactly(8, 1, 8, 1);
    assertThat(Scenes.floats(lit.readPacked(0))).containsExactly(8, 2, 24, 4);
    assertThat(Scenes.floats(resolved.readPacked(0))).containsExactly(9.5f);
  }

  @Test
  void sampleAndCentroidInputsLieOnCoveredSamples() {
    assertThat(samples(Scenes.state(), Scenes.COLOR.replace(") in", ") sample in"), LEFT_HALF))
        .containsExactly(7.75f, 0, 7.25f, 0);
    assertThat(samples(Scenes.state(), Scenes.COLOR.replace(") in", ") centroid in"), LEFT_HALF))
        .containsExactly(7.75f, 0, 7.75f, 0);
    assertThat(
            samples(
                Scenes.state(),
                Scenes.COLOR.replace("= color", "= interpolateAtSample(color, 1)"),
                LEFT_HALF))
        .containsExactly(8.75f, 0, 8.75f, 0);
  }

  @Test
  void masksAndAlphaDropSamples() {
    Draw cover = Scenes.mesh(Scenes.cover(0, 1, 1, 1, 0.75));
    assertThat(
            samples(
                Scenes.state().multisample(new Multisample(false, 0b1101, true, false)),
                Scenes.COLOR,
                cover))
        .containsExactly(1, 0, 1, 0);
    assertThat(
            samples(
                Scenes.state(),
                Scenes.COLOR.replace("= color", "= vec4(gl_SampleMaskIn[0]); gl_SampleMask[0] = 6"),
                LEFT_HALF))
        .containsExactly(0, 0, 5, 0);
  }

  @Test
  void eachSampleHasItsOwnDepth() {
    Image color = Scenes.image(Format.R32_SFLOAT, 1, 1, 4);
    Image depth = Scenes.image(Format.D32_SFLOAT, 1, 1, 4);
    Attachments.clearDepth(depth.whole(), 0.25f);
    Scenes.pipeline(Scenes.state().depth(DepthState.LESS), Scenes.COLOR)
        .draw(
            Framebuffer.of(color, depth),
            Scenes.mesh(Scenes.at(-1, -1, 0, 1), Scenes.at(-1, 3, 0, 1), Scenes.at(3, -1, 1, 1)));
    assertThat(Scenes.floats(depth.readPacked(0))).containsExactly(3 / 16f, 0.25f, 1 / 16f, 0.25f);
    assertThat(Scenes.floats(color.readPacked(0))).containsExactly(1, 0, 1, 0);
  }
}
