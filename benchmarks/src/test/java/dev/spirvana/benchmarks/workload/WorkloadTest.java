package dev.spirvana.benchmarks.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.EngineKind;
import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WorkloadTest {
  private static final Path FILE = Path.of("w.amber");
  private static final String COUNTER =
      """
      #!amber
      SHADER compute count GLSL
      #version 450
      layout(binding = 0) buffer Result { uint runs; };
      void main() { runs++; }
      END
      BUFFER result DATA_TYPE uint32 DATA 0 END
      PIPELINE compute main
        ATTACH count
        BIND BUFFER result AS storage DESCRIPTOR_SET 0 BINDING 0
      END
      """;

  private static EnginePlayer player(Workload workload, EngineKind engine) {
    Device device = new Device(engine.create(), 1);
    return new EnginePlayer(workload, new Device(EngineKind.AUTO.create(), 1), device);
  }

  static List<Path> workloads() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("workloads"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("workloads")
  void aScaledDownWorkloadGivesTheSameBitsOnBothEngines(Path file) throws IOException {
    String text =
        Files.readString(file)
            .replaceAll("main \\d+ 1 1", "main 1 1 1")
            .replaceAll("(seeding_\\w+) \\d+ 1 1", "$1 8 1 1")
            .replaceAll("WIDTH \\d+ HEIGHT \\d+ FILL", "WIDTH 32 HEIGHT 32 FILL")
            .replaceAll("(painting_\\w+) \\d+ \\d+", "$1 4 4")
            .replaceAll("INSTANCE_COUNT \\d{3,4}\\b", "INSTANCE_COUNT 40")
            .replaceAll("INSTANCE_COUNT \\d{5,}", "INSTANCE_COUNT 1000")
            .replaceAll("rounds per frame: \\d+", "rounds per frame: 2");
    Workload workload = Workload.parse(text, file);
    workload.resize(32);
    Player interpreted = player(workload, EngineKind.INTERPRETER);
    Player compiled = player(workload, EngineKind.JIT);
    interpreted.frame();
    compiled.frame();
    byte[] expected = interpreted.output();
    assertThat(Arrays.equals(expected, new byte[expected.length])).as("all zeros").isFalse();
    assertThat(Arrays.mismatch(compiled.output(), expected))
        .as("first differing byte")
        .isEqualTo(-1);
  }

  @Test
  void aFrameIsThePreludeAndEveryRoundOfTheTimedRuns() {
    String text =
        COUNTER
            + """
            # rounds per frame: 5
            RUN main 1 1 1
            REPEAT 9
              RUN main 1 1 1
              RUN TIMED_EXECUTION main 1 1 1
              RUN TIMED_EXECUTION main 1 1 1
            END
            """;
    EnginePlayer player = player(Workload.parse(text, FILE), EngineKind.INTERPRETER);
    player.frame();
    player.unload();
    player.frame();
    assertThat(player.output()).containsExactly(1 + 2 * (1 + 5 * 2), 0, 0, 0);
  }

  @Test
  void aScriptWithNoTimedRepeatIsRefused() {
    assertThatThrownBy(() -> Workload.parse(COUNTER, FILE))
        .isInstanceOf(InvalidInputException.class)
        .hasMessage("w.amber: a workload needs a RUN TIMED_EXECUTION in a REPEAT");
  }
}
