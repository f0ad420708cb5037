package dev.spirvana.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.spirvana.At;
import dev.spirvana.Picture;
import dev.spirvana.Shader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs the examples and the manual's Java as a user does, and holds them to the manual's pictures.
 */
class ExamplesTest {
  private static final Path ROOT = Path.of("..");

  @TempDir Path work;

  @ParameterizedTest
  @CsvSource({"mesh/DrawVase.java, vase.png", "deferred/Deferred.java, deferred.png"})
  void aProgramDrawsItsPicture(String program, String picture) throws Exception {
    java("examples/" + program, picture);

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

  @Test
  void theRenderingGuideRuns() throws Exception {
    List<String> blocks = javaBlocks("docs/rendering.md");
    Files.writeString(
        work.resolve("Guide.java"),
        "%s class Guide { public static void main(String[] args) throws Exception { %s } }"
            .formatted(blocks.get(0), String.join("", blocks.subList(1, blocks.size()))));

    java("Guide.java");

    assertThat(work.resolve("vase.png")).isNotEmptyFile();
  }

  @Test
  void theReadmesTestsAreAmongThoseThatTheTestingGuideRuns() throws IOException {
    assertThat(String.join("", javaBlocks("docs/testing.md")))
        .contains(String.join("", javaBlocks("README.md")).strip().split("\\R\\R", -1));
  }

  private static List<String> javaBlocks(String page) throws IOException {
    return Pattern.compile("```java(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(ROOT.resolve(page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** Launches a source file in a directory that has a copy of the examples. */
  private void java(String... arguments) throws IOException, InterruptedException {
    try (Stream<Path> files = Files.walk(ROOT.resolve("examples"))) {
      for (Path file : files.toList()) {
        Files.copy(file, work.resolve(ROOT.relativize(file)));
      }
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(List.of(arguments));
    Path log = work.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .directory(work.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor()).as(Files.readString(log)).isZero();
    } finally {
      process.destroy();
    }
  }
}
