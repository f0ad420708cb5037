package dev.spirvana.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.Picture;
import dev.spirvana.internal.io.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
  @TempDir Path directory;
  private Path shader;

  @BeforeEach
  void writeShader() throws IOException {
    shader =
        Files.writeString(
            directory.resolve("root.frag"),
            """
            #version 450
            layout(location = 0) out vec4 color;
            void main() {
              color = vec4(sqrt(2.0 - gl_FragCoord.x));
            }
            """);
  }

  @Test
  void namesTheOperationAndItsLine() {
    Console console = Console.run("explain", shader, "--pixel", "3,0");
    assertThat(console.status()).isZero();
    assertThat(console.out()).contains("comes from sqrt(-1.5)", "root.frag:4");
  }

  @Test
  void tracesAsOneJsonArray() {
    String json = Console.run("explain", shader, "--trace", "json").out();
    List<?> steps =
        (List<?>) new Json("trace", json.getBytes(StandardCharsets.UTF_8), directory).read();
    assertThat(steps).anyMatch(step -> "1.5".equals(((Map<?, ?>) step).get("value")));
  }

  @Test
  void drawsWhereBehaviourIsUndefined() {
    Path map = directory.resolve("map.png");
    assertThat(Console.run("explain", shader, "--size", "4x1", "--undefined-map", map).out())
        .contains("pixel 2,0");
    assertThat(Picture.read(map).toArgb()).containsExactly(0xff000000, 0xff000000, -1, -1);
  }

  @Test
  void refusesAPixelOutsideThePicture() {
    Console console = Console.run("explain", shader, "--size", "4x4", "--pixel", "4,0");
    assertThat(console.status()).isEqualTo(Main.BAD_INPUT);
    assertThat(console.err()).contains("outside a picture of 4x4");
  }
}
