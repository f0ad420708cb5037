package dev.spirvana.glsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.CompiledSource;
import dev.spirvana.source.IncludeResolver;
import dev.spirvana.source.Source;
import dev.spirvana.spirv.Op;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IncludeTest {
  private static final String MAIN = "void main() { gl_FragColor = vec4(quadruple(1.0)); }";

  @Test
  void filesAreFoundBesideTheIncluder(@TempDir Path directory) throws IOException {
    Path library = Files.createDirectory(directory.resolve("my lib é"));
    Files.writeString(library.resolve("a.glsl"), "#include \"b.glsl\"");
    Files.writeString(library.resolve("b.glsl"), "float quadruple(float x) { return 4.0 * x; }");

    CompiledSource compiled =
        Sources.compile(
            directory.resolve("a.frag").toString(), "#include \"my lib é/a.glsl\"\n" + MAIN);

    assertThat(compiled.files())
        .extracting(Source::name)
        .endsWith(library.resolve("b.glsl").toString());
  }

  @Test
  void resourcesAreFoundOnTheClassPath() {
    CompileOptions options =
        CompileOptions.DEFAULTS.withIncludes(
            IncludeResolver.classpath(getClass().getClassLoader()));

    assertThat(
            Sources.compile("shaders/a.frag", "#include <lib/quadruple.glsl>\n" + MAIN, options)
                .files())
        .extracting(Source::name)
        .containsExactly("shaders/a.frag", "shaders/lib/quadruple.glsl", "shaders/twice.glsl");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "#moj_import <minecraft:q.glsl> | ../include/q.glsl | #version 150",
        "#import \"Common/q.glsllib\"   | Common/q.glsllib  | // plain",
        "#include \"q.glsl\"            | q.glsl            | #pragma once"
      })
  void importsAndPragmaOnceIncludeOneCopy(String directive, String file, String firstLine) {
    CompileOptions options =
        Sources.including(
            Map.of(file, firstLine + "\nfloat quadruple(float x) { return 4. * x; }"));
    String text = "#version 150\n" + directive + "\n" + directive + "\n" + MAIN;

    assertThat(Sources.names(Sources.compile("a.fsh", text, options))).contains("quadruple(f1;");
  }

  @Test
  void definesReachIncludedFiles() {
    CompileOptions options =
        Sources.including(Map.of("n.glsl", "uniform int n = COUNT;")).withDefine("COUNT", "2 + 3");

    assertThat(
            Sources.compile("a.frag", "#include \"n.glsl\"\nvoid main() {}", options)
                .uniformDefaults())
        .isEqualTo(Map.of("n", 5));
  }

  @ParameterizedTest
  @CsvSource({"#version 120", "#version 450", "// no version"})
  void errorsNameTheUsersFileAndLine(String firstLine) {
    CompileOptions options =
        Sources.including(
            Map.of(
                "C:\\lib\\bad.glsl",
                "/* one\ntwo */\nfloat f() { return oops; }",
                "good.glsl",
                "\n\n\nfloat f();"));

    assertThatThrownBy(() ->
            Sources.compile(
                "a.frag", firstLine + "\n#include <C:\\lib\\bad.glsl>\nvoid main() {}", options))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("C:\\lib\\bad.glsl:3: 'oops': undeclared identifier");
    assertThatThrownBy(() ->
            Sources.compile(
                "a.frag",
                firstLine + "\n#include \"good.glsl\"\n#define X \\\n 1\nvoid main() { oops; }",
                options))
        .hasMessage("a.frag:5: 'oops': undeclared identifier");
  }

  @Test
  void debugLinesAndTextAreTheUsers() {
    String text = "uniform float x = 1.0;\n\nvoid main() {\n  gl_FragColor = vec4(x);\n}\n";
    CompiledSource compiled = Sources.compile("a.frag", text);

    assertThat(Sources.all(compiled, Op.Source))
        .extracting(source -> source.string(3))
        .containsExactly(text);
    assertThat(Sources.all(compiled, Op.Line))
        .extracting(line -> line.operand(1))
        .contains(4)
        .isSubsetOf(3, 4, 5);
  }

  @Test
  void aMissingIncludeIsNamed() {
    assertThatThrownBy(() -> Sources.compile("a.frag", "\n#include \"gone.glsl\"\nvoid main() {}"))
        .hasMessage(
            "a.frag:2: cannot find the included file 'gone.glsl'. Put it beside this file, or on the include path");
  }

  @Test
  void aCycleIsNamedUnlessGuardsEndIt() {
    String text = "#include \"a\"\nvoid main() {}";
    String guarded = "#ifndef A\n#define A\n#include \"b\"\n#endif";

    assertThatThrownBy(() ->
            Sources.compile(
                "m.frag",
                text,
                Sources.including(Map.of("a", "#include \"b\"", "b", "#include \"a\""))))
        .hasMessageContaining("include cycle: a -> b -> a");
    assertThat(
            Sources.compile(
                    "m.frag", text, Sources.including(Map.of("a", guarded, "b", "#include \"a\"")))
                .files())
        .hasSize(3);
  }
}
