package dev.spirvana.raster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.device.Device;
import dev.spirvana.jit.Jit;
import dev.spirvana.resource.CompareOp;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.source.Stage;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The depth test ahead of the shader, against the one in the shader's harness. Bounds that every
 * depth meets force the latter.
 */
class DepthPassTest {
  private static final Device TIERED = new Device(Jit.tiered(), 2);
  private static final Device EAGER = new Device(Jit.eager(), 2);
  private static final String DISCARDING =
      Scenes.COLOR.replace("= color", "= color; if (color.a < 0.3) discard");

  private record Scene(
      int width, int height, int samples, Format depths, CompareOp compare, Draw draw) {
    void check(Device device, Blend blend, String fragment) {
      DepthState ahead = DepthState.of(true, true, compare);
      List<Object> expected = draw(device, ahead.withBounds(0, 1), blend, fragment);
      List<Object> actual = draw(device, ahead, blend, fragment);
      assertThat(Arrays.deepEquals(actual.toArray(), expected.toArray()))
          .as("%s, with %s against %s", this, actual.get(0), expected.get(0))
          .isTrue();
    }

    private List<Object> draw(Device device, DepthState depth, Blend blend, String fragment) {
      Image color = Scenes.image(Format.R8G8B8A8_UNORM, width, height, samples);
      Image depthImage = Scenes.image(depths, width, height, samples);
      Attachments.clearDepth(depthImage.whole(), compare.name().startsWith("LESS") ? 1 : 0);
      DrawStatistics statistics =
          Scenes.pipeline(
                  device,
                  Scenes.state().depth(depth).blends(blend),
                  Scenes.shader(Stage.VERTEX, Scenes.VERTEX),
                  Scenes.shader(Stage.FRAGMENT, fragment))
              .draw(Framebuffer.of(color, depthImage), draw);
      assertThat(statistics.shaded()).isPositive();
      return List.of(statistics, color.words(), depthImage.words());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "5, 40, 1, D32_SFLOAT, LESS, 0.5",
    "37, 21, 1, D16_UNORM, GREATER_OR_EQUAL, 0.5",
    "45, 19, 2, D24_UNORM_S8_UINT, LESS_OR_EQUAL, 2",
    "64, 24, 4, D32_SFLOAT, GREATER, 9",
    "21, 17, 8, D32_SFLOAT_S8_UINT, LESS, 1",
    "1043, 4, 1, D32_SFLOAT, LESS, 0.5"
  })
  void smallTargetsAgreeInScalarAndInVectorCode(
      int width, int height, int samples, Format depths, CompareOp compare, double size) {
    Scene scene =
        new Scene(
            width, height, samples, depths, compare, Scenes.mesh(Scenes.soup(width, 30, size)));
    for (Device device : List.of(TIERED, EAGER)) {
      scene.check(device, Blend.OFF, Scenes.COLOR);
      scene.check(device, Blend.ALPHA, DISCARDING);
    }
  }

  @Test
  void samplesOfRowsThatLieBesideTheTileAreLeftAlone() {
    Draw wide = Scenes.mesh(Scenes.at(0, -1), Scenes.at(-0.5, -1), Scenes.at(9, 1));
    new Scene(64, 64, 4, Format.D32_SFLOAT, CompareOp.LESS, wide)
        .check(TIERED, Blend.OFF, Scenes.COLOR);
    new Scene(1100, 90, 4, Format.D32_SFLOAT, CompareOp.LESS, Scenes.mesh(Scenes.soup(3, 12, 1)))
        .check(TIERED, Blend.OFF, Scenes.COLOR);
  }

  @Test
  void bothHalvesOfALargeBlendedRectangleAreDrawn() {
    Draw rectangle =
        Scenes.mesh(
            Scenes.at(-1, -1),
            Scenes.at(-1, 1),
            Scenes.at(1, -1),
            Scenes.at(1, -1),
            Scenes.at(-1, 1),
            Scenes.at(1, 1));
    new Scene(1024, 520, 1, Format.D32_SFLOAT, CompareOp.LESS, rectangle)
        .check(TIERED, Blend.ALPHA, Scenes.COLOR);
  }
}
