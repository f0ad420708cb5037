package dev.spirvana.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.Picture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AmberCommandTest {

  private static final String COUNTER =
      """
      #!amber
      SHADER compute tally GLSL FILE tally.comp
      BUFFER result DATA_TYPE uint32 SIZE 1 FILL 0
      PIPELINE compute timed
        ATTACH tally
        BIND BUFFER result AS storage DESCRIPTOR_SET 0 BINDING 0
      END
      REPEAT 2
        RUN TIMED_EXECUTION timed 1 1 1
      END
      """;

  @TempDir Path directory;

  @BeforeEach
  void writeTheShaderBesideTheScripts() throws IOException {
    Files.writeString(
        directory.resolve("tally.comp"),
        "#version 450\nlayout(binding = 0) buffer B { uint runs; }; void main() { runs++; }");
  }

  private static Console amber(Object... arguments) {
    return Console.run(
        Stream.concat(Stream.of("amber", "--engine", "interpreter"), Stream.of(arguments))
            .toArray());
  }

  @Test
  void printsALineForEachScriptAndTheTotals() throws IOException {
    Files.writeString(directory.resolve("a.amber"), COUNTER);
    Files.writeString(directory.resolve("b.amber"), COUNTER + "EXPECT result IDX 0 EQ 3");
    Files.writeString(directory.resolve("c.amber"), "#!amber\nSHADER compute k OPENCL-C\nEND");

    Console console = amber(directory);

    assertThat(console.status()).isEqualTo(1);
    assertThat(console.out().lines().map(line -> line.substring(0, 4)))
        .containsExactly("PASS", "FAIL", "SKIP", "1 pa");
    assertThat(console.out()).contains("b.amber:11: ", "1 passed, 1 failed, 1 skipped");
  }

  @Test
  void savesResultsAndTimes() throws IOException {
    Path counter = Files.writeString(directory.resolve("counter.amber"), COUNTER);
    Path picture =
        Files.writeString(
            directory.resolve("dot.amber"),
            "#!amber\nIMAGE frame FORMAT B8G8R8A8_UNORM WIDTH 1 HEIGHT 1 DATA 1 2 3 4 END");
    Path saved = directory.resolve("saved");

    assertThat(
            amber(
                    counter,
                    picture,
                    "--repeat",
                    7,
                    "--dump",
                    saved,
                    "--timing",
                    saved.resolve("times.json"))
                .status())
        .isZero();
    assertThat(saved.resolve("counter.bin")).hasBinaryContent(new byte[] {7, 0, 0, 0});
    assertThat(Picture.read(saved.resolve("dot.png")).toArgb()).containsExactly(0x04030201);
    assertThat(Files.readString(saved.resolve("times.json")).replaceAll("\\s", ""))
        .matches(
            "\\{\"counter\":\\{\"first_ms\":[-\\d.E]+,\"median_ms\":[-\\d.E]+,\"tier\":\"interpreter\"}}");
  }

  @Test
  void aMalformedOrMissingScriptIsBadInput() throws IOException {
    Console malformed = amber(Files.writeString(directory.resolve("a.amber"), "#!amber\nRUM"));
    Console missing = amber(directory.resolve("absent.amber"));

    assertThat(malformed.status()).isEqualTo(missing.status()).isEqualTo(2);
    assertThat(malformed.out()).contains("a.amber:2: expected a command");
    assertThat(missing.err()).contains("no such file");
  }
}
