package dev.spirvana.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.EngineKind;
import dev.spirvana.Picture;
import dev.spirvana.Shader;
import dev.spirvana.error.InvalidInputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
  private static final String TINT =
      """
      #version 450
      layout(binding = 0) uniform Params { vec3 tint; };
      layout(location = 0) out vec4 color;
      float half_of(float x) { return x / 2; }
      void main() { color = vec4(tint * gl_FragCoord.x, 1); }
      """;

  @TempDir Path directory;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  @ParameterizedTest
  @EnumSource
  void runPrintsJsonWithSettingsOverTheFile(EngineKind engine) throws IOException {
    Console console =
        Console.run(
            "run",
            write("a.frag", TINT),
            "--inputs",
            write("in.json", "{\"tint\": [1, 2, 3]}"),
            "--set",
            "tint.z=4",
            "--pixel",
            "1,2",
            "--engine",
            engine);

    assertThat(console.status()).isZero();
    assertThat(console.out()).isEqualToIgnoringWhitespace("{\"color\": [1.5, 3.0, 6.0, 1.0]}");
  }

  @Test
  void runCallsAFunction() throws IOException {
    assertThat(Console.run("run", write("a.frag", TINT), "--call", "half_of", "--arg", "-3").out())
        .contains("\"return\": -1.5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run               | a.frag:5: uniform 'tint' is read but was never set
          run --set tint    | --set takes NAME=JSON
          run --pixel 1     | --pixel takes X,Y
          run --groups 2    | only a compute shader
          run --threads 0   | at least 1
          run --stage pixie | is none of vertex
          render            | -o OUT.png
          render --samples 3 | must be 1, 2, 4, 8 or 16
          render --samples 4 | needs --mesh
          render --size 0x4 | width and height are from 1
          """)
  void badInputGivesOneLineAndStatusTwo(String command, String message) throws IOException {
    Console console =
        Console.run(
            Stream.concat(Arrays.stream(command.split(" ")), Stream.of(write("a.frag", TINT)))
                .toArray());

    assertThat(console.status()).isEqualTo(2);
    assertThat(console.err()).contains(message).hasLineCount(1);
  }

  @Test
  void aFaultInTheShaderGivesStatusOne() throws IOException {
    Console console =
        Console.run(
            "run",
            write("a.frag", "void main() { for (;;) gl_FragColor.x++; }"),
            "--max-iterations",
            100);

    assertThat(console.status()).isEqualTo(1);
    assertThat(console.err()).contains("a.frag:1");
  }

  @Test
  void inspectListsTheInterfaceAndItsOtherFormsRun() throws IOException {
    Path shader = write("a.frag", TINT);
    Path template = write("in.json", Console.run("inspect", shader, "--template").out());
    Path assembly = write("a.spvasm", Console.run("inspect", shader, "--disassemble").out());

    assertThat(Console.run("inspect", shader).out())
        .contains("binding:0:0", ".tint", "float half_of(float x)");
    assertThat(Console.run("run", assembly, "--inputs", template).out())
        .contains("[0.5, 0.5, 0.5, 1.0]");
  }

  @Test
  void checkCountsEachOutcome() throws IOException {
    write("good.frag", TINT);
    write("bad.frag", "void main() { oops; }");
    write("kernel.spvasm", "OpCapability Kernel\nOpMemoryModel Logical OpenCL\n");
    write("notes.txt", "no shader");

    Console console = Console.run("check", directory);

    assertThat(console.status()).isEqualTo(1);
    assertThat(console.out().lines()).hasSize(4).endsWith("1 passed, 1 failed, 1 skipped");
  }

  @Test
  void framesAdvanceTheClock() throws IOException {
    Path shader =
        write("toy.glsl", "void mainImage(out vec4 c, vec2 at) { c = vec4(iTime, 0, 0, 1); }");

    Console.run(
        "render",
        shader,
        "--frames",
        2,
        "--fps",
        1,
        "--size",
        "1x1",
        "-o",
        directory.resolve("f.png"));

    assertThat(Picture.read(directory.resolve("f-0000.png")).toArgb()).containsExactly(0xff000000);
    assertThat(Picture.read(directory.resolve("f-0001.png")).toArgb()).containsExactly(0xffff0000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          330 | uniform mat4 u_projViewTrans;                                    | u_projViewTrans
          450 | layout(binding = 1) uniform Camera { mat4 proj, view, model; } c; | c.proj * c.view * c.model
          """)
  void aMeshIsFramedAndTexturedUprightInEitherConvention(
      int version, String uniforms, String matrix) throws IOException {
    Picture.ofArgb(1, 4, new int[] {0xffff0000, 0xffff0000, 0xff0000ff, 0xff0000ff})
        .writePng(directory.resolve("flag.png"));
    write("quad.mtl", "newmtl flag\nmap_Kd flag.png\n");
    Path mesh =
        write(
            "quad.obj",
            "\uFEFFmtllib quad.mtl\r\nv 10 0 0\r\nv 12 0 0\r\nv 12 2 0\r\nv 10 2 0\r\nvt 0 0\r\nvt 1 0\r\nvt 1 1\r\nvt 0 1\r\nusemtl flag\r\nf 1/1 2/2 3/3 4/4\r\n");
    String first = version == 450 ? "layout(location = 0) " : "";
    Path vertex =
        write(
            "m.vert",
            "#version %d\n%s\n%s in vec4 a_position; %s in vec2 a_texCoord0; %s out vec2 uv;\nvoid main() { uv = a_texCoord0; gl_Position = %s * a_position; }"
                .formatted(version, uniforms, first, first.replace('0', '1'), first, matrix));
    Path fragment =
        write(
            "m.frag",
            "#version %d\n%s uniform sampler2D image; %s in vec2 uv; %s out vec4 c;\nvoid main() { c = texture(image, uv); }"
                .formatted(version, first.replace("location", "binding"), first, first));

    Console console =
        Console.run(
            "render",
            fragment,
            "--vertex",
            vertex,
            "--mesh",
            mesh,
            "--size",
            "64x64",
            "-o",
            directory.resolve("out.png"));

    assertThat(console.err()).isEmpty();
    Picture picture = Picture.read(directory.resolve("out.png"));
    assertThat(picture.pixel(32, 22)).containsExactly(1, 0, 0, 1);
    assertThat(picture.pixel(32, 42)).containsExactly(0, 0, 1, 1);
    assertThat(picture.pixel(0, 0)).containsOnly(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "v 0 0 0\nf 1 2 3",
        "v 0 0\nf 1 1 1",
        "v a b c",
        "v 0 0 0\nf 1/x 1 1",
        "v 0 0 0\nf 1//7 1//7 1//7",
        "v 0 0 0\nf 1 1",
        "v 0 0 0\nvt 0 0\nf 1/1 1 1"
      })
  void aDamagedMeshIsRefusedByName(String text) throws IOException {
    Path file = write("bad.obj", text);

    assertThatThrownBy(() -> ObjFile.read(file))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("bad.obj");
  }

  @Test
  void aLiveSceneOutlivesAMistakeAndReloadsOnSave() throws IOException {
    Path include = write("color.glsl", "#define COLOR 1.0");
    Path file =
        write("live.frag", "#include \"color.glsl\"\nvoid main() { gl_FragColor = vec4(COLOR); }");
    LiveScene scene =
        new LiveScene(
            () -> new ScreenScene(Shader.load(file), new PrintWriter(new StringWriter())),
            List.of(file));
    Picture picture = Picture.blank(1, 1);
    assertThat(scene.draw(picture, Moment.STILL)).isTrue();

    Files.writeString(include, "#define COLOR oops");
    scene.draw(picture, Moment.STILL);
    assertThat(scene.problem()).contains("oops");
    assertThat(picture.pixel(0, 0)).containsOnly(1);

    Files.writeString(include, "#define COLOR 0");
    scene.draw(picture, Moment.STILL);
    assertThat(scene.problem()).isEmpty();
    assertThat(picture.pixel(0, 0)).containsOnly(0);
  }

  @Test
  void completionKnowsTheCommands() {
    assertThat(Console.run("completion").out()).contains("render", "--template");
  }
}
