package dev.spirvana;

import static dev.spirvana.Sources.glsl;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.spirvana.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputsTest {
  private static final int MUTANTS = Integer.getInteger("spirvana.mutants", 1500);

  private static final Shader KITCHEN =
      glsl(
          "test.frag",
          """
          #extension GL_EXT_buffer_reference : require
          #extension GL_EXT_shader_explicit_arithmetic_types : require
          #extension GL_EXT_nonuniform_qualifier : require
          layout(buffer_reference) buffer Node;
          layout(buffer_reference) buffer Node { Node next; int value; };
          layout(constant_id = 4) const int SCALE = 1;
          layout(binding = 0) buffer State { uint64_t big; int8_t tiny; float16_t half16; Node head; float odd[]; };
          layout(binding = 1) uniform sampler2D textures[];
          layout(binding = 2, r16i) uniform iimageBuffer shorts;
          layout(location = 0) in vec2 uv;
          layout(location = 0) out vec4 color;
          void main() {
            big += 1;
            head.next.value = head.value * SCALE + tiny;
            imageStore(shorts, 1, imageLoad(shorts, 0) - 1);
            color = vec4(textureLod(textures[1], uv, 1).x, dFdx(uv.x), half16, odd[0]);
          }
          """);

  private static final String INPUTS =
      """
      {
        "$version": 1,
        "SCALE": 10, // comments are allowed
        "State": {"big": 18446744073709551614, "tiny": -3, "half16": 0.5,
                  "head": {"value": 4, "next": {"next": null, "value": 0}}, "odd": ["NaN", "-Infinity", -0.0]},
        "textures": [
          {"size": [1, 1]},
          {"format": "R8_UNORM", "size": [2, 1], "texels": [0, 0], "mipmaps": [[0.2]], "sampler": {"filter": "nearest"}}
        ],
        "shorts": {"size": [3], "texels": [-5, 0, 9]},
        "uv": {"value": [0.5, 0.5], "dx": [0.25, 0]}
      }
      """;

  @TempDir Path directory;

  @Test
  void everyKindOfValueArrives() {
    Result result = KITCHEN.withInputs(INPUTS).run();

    assertThat(result.get("big")).hasToString("18446744073709551615");
    assertThat(result.get("State.head.next.value").asInt()).isEqualTo(37);
    assertThat(result.get("shorts").ints()).containsExactly(-5, -6, 9);
    assertThat(result.get("color")).hasToString("[0.2, 0.25, 0.5, \"NaN\"]");
    assertThat(result.get("odd")).hasToString("[\"NaN\", \"-Infinity\", -0.0]");
  }

  @Test
  void dataThatTheHeapCannotHoldIsRefusedByName() {
    assertThatThrownBy(() ->
            KITCHEN.withInputs(
                "{\"textures[0]\": {\"size\": [8192, 16000], \"format\": \"R64G64B64A64_UINT\"}}"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("inputs:1: textures[0] does not fit in Java's heap");
    Shader huge =
        glsl("huge.comp", "buffer Data { uint all[500000000]; }; void main() { all[7] = 1; }");
    assertThatThrownBy(() -> huge.withInputs("{\"Data\": {}}").run())
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("huge.comp: 'Data' (set 0, binding 0) does not fit in Java's heap");
    assertThatThrownBy(huge::withPlaceholders)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("huge.comp: making up values for 'Data'");
  }

  @Test
  void writtenInputsGiveTheSameResult() {
    Shader shader = KITCHEN.withInputs(INPUTS);

    assertThat(KITCHEN.withInputs(shader.inputsJson()).run().toJson())
        .isEqualTo(shader.run().toJson());
  }

  @Test
  void aResultIsValidInput() {
    Shader shader = KITCHEN.withInputs(INPUTS.replace("18446744073709551614", "1"));

    assertThat(shader.withInputs(shader.run().toJson()).run().get("big").asLong()).isEqualTo(3);
  }

  @Test
  void theTemplateRuns() {
    assertThat(
            KITCHEN.withInputs(KITCHEN.withPlaceholders().inputsJson()).run().get("big").asLong())
        .isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -3          | 200         | inputs:4: State.tiny: 200 is out of range: expected from -128 to 127
          [[0.2]]     | [[51]]      | inputs:8: textures[1].mipmaps[0][0]: 51.0 is out of range
          [-5, 0, 9]  | [-5, 0]     | inputs:10: shorts.texels: expected 3 texels, not 2
          nearest     | closest     | inputs:8: textures[1].sampler.filter: expected one of [nearest, linear]
          "shorts"    | "short"     | inputs:10: there is no input, uniform, resource or constant named 'short'. Did you mean 'shorts'?
          "dx"        | "ddx"       | inputs:11: uv.ddx: there is no such key. Did you mean 'dx'?
          "SCALE": 10 | "SCALE" 10  | inputs:3: this is not JSON
          "uv"        | "SCALE"     | inputs:11: this is not JSON: Duplicate Object property
          sion": 1    | sion": 2    | inputs:2: this Spirvana reads version 1
          """)
  void aMistakeIsNamedByLineAndPath(String good, String bad, String message) {
    assertThatThrownBy(() -> KITCHEN.withInputs(INPUTS.replace(good, bad)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void damagedInputsGiveOnlyOurOwnExceptions() {
    Random random = new Random(1);
    String[] tokens = INPUTS.split("(?<=[\\[\\]{},:])|(?=[\\[\\]{},:])", -1);
    List<String> odd =
        List.of(
            "null",
            "[]",
            "{}",
            "-1",
            "1e30",
            "\"x\"",
            "true",
            "[[1]]",
            "0",
            "70000",
            "{\"$bytes\": \"AA==\"}");
    int refused = 0;
    for (int round = 0; round < MUTANTS; round++) {
      String[] changed = tokens.clone();
      changed[random.nextInt(tokens.length)] =
          random.nextBoolean()
              ? odd.get(random.nextInt(odd.size()))
              : tokens[random.nextInt(tokens.length)];
      try {
        KITCHEN.withInputs(String.join("", changed)).run().toJson();
      } catch (InvalidInputException expected) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1, MUTANTS - 1);
  }

  @Test
  void picturesLieBesideTheFileAndAreCapturedWhole() throws IOException {
    Shader shader =
        glsl(
            "test.frag",
            "uniform sampler2D image; out vec4 color; void main() { color = textureLod(image, vec2(0.5), 9); }");
    Picture.blank(64, 64).clear(1, 0.5, 0, 1).writePng(directory.resolve("é.png"));
    Path file =
        Files.writeString(
            directory.resolve("in.json"),
            "\uFEFF{\r\n\"image\": {\"file\": \"é.png\", \"format\": \"R8G8B8A8_SRGB\", \"mipmaps\": true}}\r\n");

    String captured = shader.withInputs(file).inputsJson();

    assertThat(captured).contains("\"bytes\"").doesNotContain("png");
    assertThat(shader.withInputs(captured).run().get("color").floats())
        .containsExactly(new float[] {1, 0.216f, 0, 1}, within(0.003f));
  }
}
