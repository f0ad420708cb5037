package dev.spirvana.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.Shader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's examples, taken from its pages. */
class ManualTest {
  private static final String PROMPT = "(spirvana) ";

  private Workshop workshop;

  @BeforeEach
  void setUp(@TempDir Path directory) throws IOException {
    workshop = Workshop.in(directory);
    workshop.write("shine.frag", blocks("docs/debugging.md", "glsl").get(0));
  }

  private static List<String> blocks(String page, String language) throws IOException {
    List<String> blocks =
        Pattern.compile("```" + language + "\\R(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Workshop.ROOT.resolve(page)))
            .results()
            .map(block -> block.group(1))
            .toList();
    assertThat(blocks).as(language + " in " + page).isNotEmpty();
    return blocks;
  }

  private String runProgram(String imports, String members, String statements) throws Exception {
    workshop.write(
        "Guide.java",
        "%s class Guide { %s public static void main(String[] args) throws Exception { %s } }"
            .formatted(imports, members, statements));
    return workshop.java("", List.of("Guide.java"));
  }

  @Test
  void theRenderingGuideDrawsTheVase() throws Exception {
    List<String> blocks = blocks("docs/rendering.md", "java");

    runProgram(blocks.get(0), "", String.join("", blocks.subList(1, blocks.size())));

    assertThat(workshop.directory().resolve("vase.png")).isNotEmptyFile();
  }

  @Test
  void theReadmesTestsAreAmongThoseThatTheTestingGuideRuns() throws IOException {
    assertThat(String.join("", blocks("docs/testing.md", "java")))
        .contains(String.join("", blocks("README.md", "java")).strip().split("\\R\\R", -1));
  }

  /** These pages leave out their imports, and what the reader is to supply. */
  @Test
  void theJavaOfTheReferencePagesRuns() throws Exception {
    workshop.write("src/test/amber/square.amber", blocks("docs/amber.md", "amber").get(0));
    String imports =
        """
        import dev.spirvana.*; import dev.spirvana.conformance.*; import dev.spirvana.debugger.*;
        import dev.spirvana.device.Device; import dev.spirvana.raster.*; import dev.spirvana.resource.*;
        import java.nio.file.Path; import java.util.*; import java.util.stream.Stream;
        import org.junit.jupiter.api.*;
        """;
    String supplied =
        """
        Device device = Options.DEFAULTS.device();
        ShaderStage vertex = Shader.of("a.vert", "in vec4 p; void main() { gl_Position = p; }").toStage();
        ShaderStage fragment = Shader.load("shine.frag").toStage();
        Buffer cube = new Buffer(36 * 12);
        cube.words()[3] = cube.words()[7] = Float.floatToIntBits(0.1f);
        """;
    String results =
        """
        System.out.println(drawn.whyEmpty().isEmpty() + " " + x + " " + culprit.get().operation());
        for (DynamicTest test : new Guide().scripts().toList()) {
          System.out.println(test.getDisplayName());
          org.junit.jupiter.api.Assertions.assertDoesNotThrow(test.getExecutable());
        }
        """;

    String printed =
        runProgram(
            imports,
            String.join("", blocks("docs/amber.md", "java")),
            supplied
                + String.join("", blocks("docs/rasterizer.md", "java"))
                + String.join("", blocks("docs/debugging.md", "java"))
                + results);

    assertThat(printed.lines())
        .containsExactly("true -0.7919599 pow(-0.7919599, 2.5)", "square.amber");
  }

  @Test
  void theDebuggersSessionsPrintWhatIsShown() throws Exception {
    for (String session : blocks("docs/debugging.md", "console")) {
      List<String> lines = session.lines().toList();
      List<String> arguments = new ArrayList<>(List.of("dev.spirvana.cli.Main"));
      arguments.addAll(List.of(lines.get(0).replace("$ spirvana ", "").split(" ", -1)));
      String typed =
          lines.stream()
              .filter(line -> line.startsWith(PROMPT))
              .map(line -> line.substring(PROMPT.length()))
              .collect(Collectors.joining("\n"));

      assertThat(workshop.java(typed, arguments).lines())
          .containsExactlyElementsOf(lines.subList(1, lines.size()));
    }
  }

  @Test
  void theInputsFileFitsAShaderWithItsNames() throws IOException {
    Path inputs = workshop.write("light.json", blocks("docs/inputs.md", "json").get(0));
    Files.copy(
        inputs.resolveSibling("examples/mesh/glaze.png"), inputs.resolveSibling("brick.png"));
    Shader shader =
        Shader.of(
            "light.frag",
            """
            struct Light { vec3 color; float power; };
            uniform Light lights[1]; uniform vec3 tint; uniform sampler2D albedo; in vec2 uv; out vec4 color;
            void main() { color = vec4(tint * lights[0].color * lights[0].power, texture(albedo, uv).a); }
            """);

    assertThat(shader.withInputs(inputs).run().get("color").floats())
        .containsExactly(40, 20, 10, 1);
  }
}
