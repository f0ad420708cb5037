package dev.spirvana.junit;

import static dev.spirvana.junit.ShaderAssertions.absolute;
import static dev.spirvana.junit.ShaderAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.spirvana.Capture;
import dev.spirvana.Mesh;
import dev.spirvana.Picture;
import dev.spirvana.Pipeline;
import dev.spirvana.Shader;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("sets system properties")
class PictureAssertTest {
  private static final Shader SHADER =
      Shader.of(
          "a.frag",
          """
          #version 450
          layout(binding = 0) uniform Spot { float red; };
          layout(location = 0) out vec4 color;
          void main() { color = vec4(gl_FragCoord.xy == vec2(2.5, 1.5) ? red / 255.0 : 0.0, 0, 1, 1); }
          """);

  @TempDir Path goldens;

  private static Picture spot(int red) {
    return SHADER.set("red", red).render(4, 3);
  }

  @BeforeEach
  void useTemporaryGoldens() {
    System.setProperty("spirvana.goldens", goldens.toString());
    System.setProperty("spirvana.updateGoldens", "false");
  }

  @AfterEach
  void restore() {
    System.clearProperty("spirvana.goldens");
    System.clearProperty("spirvana.updateGoldens");
  }

  @Test
  void missingGoldenFailsAndIsNotCreated() {
    assertThatThrownBy(() -> assertThat(spot(0)).matchesGolden())
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "there is no golden image",
            "missingGoldenFailsAndIsNotCreated.png",
            "-Dspirvana.updateGoldens");
    assertThat(goldens).isEmptyDirectory();
  }

  @Test
  void goldenIsReplacedOnRequestAlone() {
    Path file = goldens.resolve("spot.png");
    spot(0).writePng(file);
    assertThatThrownBy(() -> assertThat(spot(9)).matchesGolden("spot"))
        .isInstanceOf(AssertionError.class);
    assertThat(Picture.read(file)).matches(spot(0));
    System.setProperty("spirvana.updateGoldens", "true");
    assertThat(spot(9)).matchesGolden("spot");
    assertThat(Picture.read(file)).matches(spot(9));
  }

  @Test
  void toleranceAndBudgetAreInclusive() {
    assertThat(spot(3)).withTolerance(3).matches(spot(0));
    assertThat(spot(200)).allowingPixels(1).matches(spot(0));
    assertThatThrownBy(() -> assertThat(spot(4)).withTolerance(3).matches(spot(0)))
        .hasMessageContaining("1 of 12 pixels are off by more than 3");
  }

  @Test
  void otherSizeFailsWhateverTheBudget() {
    assertThatThrownBy(() -> assertThat(spot(0)).allowingPixels(99).matches(Picture.blank(3, 4)))
        .hasMessageContaining("it is 4x3, expected 3x4");
  }

  @Test
  void failureNamesTheWorstPixelAndSavesPicturesAndACapture() {
    Throwable failure = catchThrowable(() -> assertThat(spot(255)).matches(spot(0)));
    assertThat(failure)
        .hasMessageContaining(
            "worst: pixel 2,1 is rgba(255, 0, 255, 255), expected rgba(0, 0, 255, 255)");
    assertThat(Reports.picture(failure, "expected")).matches(spot(0));
    assertThat(Reports.picture(failure, "actual")).matches(spot(255));
    assertThat(Reports.picture(failure, "difference")).pixel(2, 1).isEqualTo(1, 0, 0, 1);
    Capture capture = Reports.capture(failure);
    assertThat(capture.shader().run(capture.at()).get("color")).isEqualTo(1, 0, 1, 1);
  }

  @Test
  void failedDrawCapturesTheFragmentWithItsVaryings() {
    Shader vertex =
        Shader.of(
            "a.vert",
            "attribute vec2 p; varying vec2 uv; void main() { uv = p * 0.5 + 0.5; gl_Position = vec4(p, 0, 1); }");
    Shader fragment =
        Shader.of(
            "a.frag",
            "varying vec2 uv; void main() { gl_FragColor = vec4(uv * uv, dFdy(uv.y), gl_FragCoord.z); }");
    Picture picture =
        Pipeline.of(vertex, fragment)
            .draw(Mesh.triangles().with("p", 2, -1, -1, 3, -1, -1, 3), 8, 8);
    Capture capture =
        Reports.capture(
            catchThrowable(() -> assertThat(picture).pixel(5, 2).isEqualTo(0, 0, 0, 0)));
    assertThat(capture.shader().run(capture.at()).get("gl_FragColor"))
        .isCloseTo(picture.pixel(5, 2), absolute(1 / 255.0));
  }

  @RepeatedTest(1)
  void repeatedTestMustNameItsGolden() {
    assertThatThrownBy(() -> assertThat(spot(0)).matchesGolden())
        .hasMessageContaining("Name this one");
  }

  @Test
  void secondGoldenOfATestNeedsAName() {
    System.setProperty("spirvana.updateGoldens", "true");
    assertThat(spot(0)).matchesGolden();
    assertThatThrownBy(() -> assertThat(spot(9)).matchesGolden())
        .hasMessageContaining("Name this one");
  }
}
