package dev.spirvana;

import static dev.spirvana.Sources.glsl;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.batch.Batch;
import dev.spirvana.program.Engine;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrossCheckTest {
  private static final Shader SHADER =
      glsl(
          "test.frag",
          """
          uniform sampler2D image;
          uniform mat2 turn;
          in vec2 uv;
          out vec4 color;
          void main() { color = texture(image, turn * uv) + sqrt(-uv.x) * vec4(1, 0, 0, 0); }
          """);

  @TempDir Path directory;

  @Test
  void enginesThatAgreePassWhateverTheirNaNs() {
    assertThat(CrossCheck.of(SHADER)).isEqualTo(new CrossCheck(CrossCheck.Status.PASSED, ""));
  }

  @Test
  void aDifferenceIsNamed() {
    Engine idle =
        program ->
            new Executable() {
              @Override
              public Runner newRunner(Batch batch) {
                return lanes -> {};
              }

              @Override
              public String tier() {
                return "idle";
              }
            };

    CrossCheck check = CrossCheck.of(SHADER, Map.of("idle", idle));

    assertThat(check)
        .isEqualTo(
            new CrossCheck(
                CrossCheck.Status.FAILED, "color[0] is NaN on the interpreter, but 0.0 on idle"));
  }

  @Test
  void aCrashIsAnInternalError() {
    Engine broken =
        program -> {
          throw new IllegalStateException("broken");
        };

    assertThat(CrossCheck.of(SHADER, Map.of("broken", broken)).status())
        .isEqualTo(CrossCheck.Status.INTERNAL_ERROR);
  }

  @Test
  void aRaceIsReportedAndPasses() {
    CrossCheck check =
        CrossCheck.of(
            glsl(
                "test.comp",
                """
                layout(local_size_x = 64) in;
                layout(binding = 0) buffer Out { uint seen[]; };
                shared uint last;
                void main() { last = gl_LocalInvocationIndex; seen[gl_LocalInvocationIndex] = last; }
                """));

    assertThat(check.status()).isEqualTo(CrossCheck.Status.PASSED);
    assertThat(check.note()).contains("not compared", "data race");
  }

  @Test
  void anEndlessLoopIsReportedAndPasses() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("endless.frag"), "void main() { for (;;) gl_FragColor.x++; }");

    assertThat(CrossCheck.of(file, Options.DEFAULTS))
        .isEqualTo(
            new CrossCheck(CrossCheck.Status.PASSED, "stopped at the step limit, so not compared"));
  }
}
