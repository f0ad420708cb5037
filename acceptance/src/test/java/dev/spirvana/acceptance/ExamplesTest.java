package dev.spirvana.acceptance;

import static dev.spirvana.acceptance.Workshop.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.spirvana.At;
import dev.spirvana.Picture;
import dev.spirvana.Shader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the examples as a user does, and holds them to the manual's pictures. */
class ExamplesTest {

  @TempDir Path work;

  @ParameterizedTest
  @CsvSource({"mesh/DrawVase.java, vase.png", "deferred/Deferred.java, deferred.png"})
  void aProgramDrawsItsPicture(String program, String picture) throws Exception {
    Workshop.in(work).java("", List.of("examples/" + program, picture));

    float[] drawn = Picture.read(work.resolve(picture)).toFloats();
    float[] shown = Picture.read(ROOT.resolve("docs/images").resolve(picture)).toFloats();
    assertThat(drawn.length).isEqualTo(shown.length);
    assertThat(
            IntStream.range(0, shown.length)
                .mapToDouble(i -> Math.abs(drawn[i] - shown[i]))
                .max()
                .orElseThrow())
        .isLessThan(2.5 / 255);
  }

  @Test
  void thePearlsAreThoseOfTheReadme() {
    Shader shader = Shader.load(ROOT.resolve("examples/pearls.frag"));
    Picture shown = Picture.read(ROOT.resolve("docs/images/pearls.png"));

    for (int y = 0; y < shown.height(); y += 25) {
      int x = 2 * y;
      assertThat(
              shader.run(At.pixel(x, y, shown.width(), shown.height())).get("fragColor").floats())
          .containsExactly(shown.pixel(x, y), within(1 / 255f));
    }
  }
}
