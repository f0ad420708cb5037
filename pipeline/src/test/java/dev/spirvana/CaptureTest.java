package dev.spirvana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureTest {
  private static final String COPY =
      """
      OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint Fragment %main "main" %in %out
      OpExecutionMode %main OriginUpperLeft
      OpName %in "given"
      OpName %out "copied"
      OpDecorate %in Location 0
      OpDecorate %out Location 0
      %void = OpTypeVoid
      %fn = OpTypeFunction %void
      %float = OpTypeFloat 32
      %pin = OpTypePointer Input %float
      %pout = OpTypePointer Output %float
      %in = OpVariable %pin Input
      %out = OpVariable %pout Output
      %main = OpFunction %void None %fn
      %entry = OpLabel
      %value = OpLoad %float %in
      OpStore %out %value
      OpReturn
      OpFunctionEnd
      """;

  @TempDir Path directory;

  @Test
  void keepsTheShaderItsValuesAndThePixel() {
    Path file = directory.resolve("a.spvcap");
    Capture.ofRender(Shader.of("copy.spvasm", COPY).set("given", 0.1f), 8, 4, 3, 2).write(file);

    Capture read = Capture.read(file);

    assertThat(read.job()).isEqualTo(Capture.Job.RENDER);
    assertThat(read.at()).isEqualTo(At.pixel(3, 2, 8, 4));
    assertThat(read.shader().run().get("copied").asFloat()).isEqualTo(0.1f);
  }

  @Test
  void refusesAnotherVersionByName() throws IOException {
    Path file = directory.resolve("next.spvcap");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("capture.json"));
      zip.write("{\"version\": 2}".getBytes(StandardCharsets.UTF_8));
    }
    assertThatThrownBy(() -> Capture.read(file))
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageContaining("version 1 of the capture format, not 2");
  }

  @Test
  void refusesAFileThatIsNoCapture() throws IOException {
    Path file = Files.writeString(directory.resolve("text.spvcap"), "hello");
    assertThatThrownBy(() -> Capture.read(file))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("no capture");
  }

  @Test
  void quotesAPathForTheShell() {
    assertThat(Capture.command(directory.resolve("it's $here.spvcap")))
        .endsWith("it'\\''s $here.spvcap'");
  }
}
