package dev.spirvana.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.Picture;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AmberCommandTest {
  private static final String COUNTER =
      """
      #!amber
      SHADER compute add GLSL
      #version 450
      layout(binding = 0) buffer Total { int total; };
      void main() { total++; }
      END
      BUFFER result DATA_TYPE int32 DATA 0 END
      PIPELINE compute count
        ATTACH add
        BIND BUFFER result AS storage DESCRIPTOR_SET 0 BINDING 0
      END
      REPEAT 2
        RUN TIMED_EXECUTION count 1 1 1
      END
      """;

  private final StringWriter out = new StringWriter();

  private int amber(Object... arguments) {
    String[] words =
        Stream.concat(
                Stream.of("amber", "--engine", "interpreter"),
                Stream.of(arguments).map(Object::toString))
            .toArray(String[]::new);
    return Main.execute(new PrintWriter(out), new PrintWriter(out), words);
  }

  @Test
  void printsALineForEachScriptAndTheTotals(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("a.amber"), COUNTER);
    Files.writeString(directory.resolve("b.amber"), COUNTER + "EXPECT result IDX 0 EQ 3");
    Files.writeString(directory.resolve("c.amber"), "#!amber\nSHADER compute k OPENCL-C\nEND");

    assertThat(amber(directory)).isEqualTo(1);
    assertThat(out.toString().lines().map(line -> line.substring(0, 4)))
        .containsExactly("PASS", "FAIL", "SKIP", "1 pa");
    assertThat(out.toString()).contains("b.amber:15: ", "1 passed, 1 failed, 1 skipped");
  }

  @Test
  void savesResultsAndTimes(@TempDir Path directory) throws IOException {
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
                saved.resolve("times.json")))
        .isZero();
    assertThat(saved.resolve("counter.bin")).hasBinaryContent(new byte[] {7, 0, 0, 0});
    assertThat(Picture.read(saved.resolve("dot.png")).toArgb()).containsExactly(0x04030201);
    assertThat(Files.readString(saved.resolve("times.json")).replaceAll("\\s", ""))
        .matches(
            "\\{\"counter\":\\{\"first_ms\":[-\\d.E]+,\"median_ms\":[-\\d.E]+,\"tier\":\"interpreter\"}}");
  }

  @Test
  void aMalformedOrMissingScriptIsBadInput(@TempDir Path directory) throws IOException {
    assertThat(amber(Files.writeString(directory.resolve("a.amber"), "#!amber\nRUM"))).isEqualTo(2);
    assertThat(amber(directory.resolve("absent.amber"))).isEqualTo(2);
    assertThat(out.toString()).contains("a.amber:2: expected a command", "no such file");
  }
}
