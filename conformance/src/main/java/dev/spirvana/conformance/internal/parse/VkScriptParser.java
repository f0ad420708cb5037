package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.conformance.internal.script.ParsedScript;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.conformance.internal.script.ShaderSpec;
import dev.spirvana.conformance.internal.script.Values;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Format;
import dev.spirvana.source.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Reads the sections of a VkScript, which all describe one pipeline. */
final class VkScriptParser {
  private static final Pattern SHADER =
      Pattern.compile(
          "(vertex|fragment|geometry|compute|tessellation control|tessellation evaluation) shader(| spirv| spirv hex)");
  private static final Map<String, ShaderSources.Form> FORMS =
      Map.ofEntries(
          Map.entry("", ShaderSources.Form.GLSL),
          Map.entry(" spirv", ShaderSources.Form.ASSEMBLY),
          Map.entry(" spirv hex", ShaderSources.Form.HEX));

  private final String file;
  private final Tokens tokens;
  private final Declarations declared = new Declarations();
  private final PipelineSpec pipeline = new PipelineSpec("pipeline", 1, true);
  private final VkTestParser test;

  VkScriptParser(String file, Tokens tokens) {
    this.file = file;
    this.tokens = tokens;
    pipeline.colors.put(0, new PipelineSpec.Target(declared.defaultTarget(1), 0));
    declared.pipelines.put(pipeline.name, pipeline);
    this.test = new VkTestParser(tokens, declared, pipeline);
  }

  /** Reads every section. A failure is on the tokens' present line. */
  void read() {
    if (!tokens.skipToWord()) {
      throw new InvalidInputException("the script is empty");
    }
    do {
      section(header());
    } while (tokens.skipToWord());
  }

  ParsedScript finish() {
    Declarations.sizeTargets(pipeline);
    return declared.finish(file, test.finish());
  }

  private String header() {
    if (!tokens.peek().startsWith("[")) {
      throw tokens.unexpected("#!amber as the first line, or a VkScript section such as [test]");
    }
    StringJoiner words = new StringJoiner(" ");
    String word;
    do {
      word = tokens.word("]");
      words.add(word);
    } while (!word.endsWith("]"));
    tokens.endLine();
    return words.toString().substring(1, words.length() - 1).strip();
  }

  private void section(String header) {
    switch (header) {
      case "comment" -> tokens.textUntilSection();
      case "require" -> eachLine(this::requirement);
      case "indices" ->
          pipeline.indices =
              BufferSpec.of(
                  "the indices",
                  tokens.line(),
                  Numbers.values(tokens, DataType.of(Format.R32_UINT), this::inSection));
      case "vertex data" -> vertexData();
      case "test" -> eachLine(test::command);
      case "vertex shader passthrough" ->
          attach(Stage.VERTEX, tokens.line(), ShaderSources.passthrough());
      default -> shader(header);
    }
  }

  private boolean inSection() {
    return tokens.skipToWord() && !tokens.peek().startsWith("[");
  }

  private void eachLine(Runnable reader) {
    while (inSection()) {
      reader.run();
      tokens.endLine();
    }
  }

  private void shader(String header) {
    Matcher match = SHADER.matcher(header);
    if (!match.matches()) {
      throw new InvalidInputException(
          Tokens.quote(header)
              + " is not a section: there are require, shaders, vertex data, indices, test and comment");
    }
    Stage stage = Stage.valueOf(match.group(1).toUpperCase(Locale.ROOT).replace(' ', '_'));
    int line = tokens.line();
    ShaderSources.Excerpt text = new ShaderSources.Excerpt(file, line, tokens.textUntilSection());
    attach(
        stage,
        line,
        new ShaderSources()
            .spirv(Objects.requireNonNull(FORMS.get(match.group(2))), text, stage, null));
  }

  private void attach(Stage stage, int line, Supplier<int[]> spirv) {
    ShaderSpec shader = new ShaderSpec(stage.label(), line, stage, spirv);
    Declarations.declare(declared.shaders, "shader", shader.name(), shader);
    pipeline.shaders.put(stage, new PipelineSpec.Attached(shader, stage, "main", Map.of()));
  }

  private void requirement() {
    String word = tokens.word("a requirement");
    switch (word) {
      case "framebuffer" -> declared.defaultTarget(1).setType(format());
      case "depthstencil" ->
          pipeline.depthStencil = new BufferSpec("the depth buffer", tokens.line(), format());
      case "fbsize" -> PipelineParser.framebufferSize(tokens, pipeline);
      case "fence_timeout" -> tokens.bits("a number of milliseconds");
      default -> declared.require(word);
    }
  }

  private DataType format() {
    return DataType.of(Format.named(tokens.word("a format")));
  }

  /** A line that names the columns, then a line for each vertex. */
  private void vertexData() {
    record Column(int location, DataType type, LongStream.Builder bits) {}
    if (!inSection()) {
      return;
    }
    int line = tokens.line();
    List<Column> columns = new ArrayList<>();
    while (!tokens.atEndOfLine()) {
      String[] parts = tokens.word("a column").split("/", 2);
      if (parts.length < 2) {
        throw new InvalidInputException(
            "a column of vertex data is named as in 0/R32G32_SFLOAT, not "
                + Tokens.quote(parts[0]));
      }
      columns.add(
          new Column(
              new Tokens(parts[0]).integer("a location", 0, PipelineParser.MAX_LOCATION),
              VkTypes.attribute(parts[1]),
              LongStream.builder()));
    }
    eachLine(() -> {
      for (Column column : columns) {
        column
            .type()
            .fields()
            .forEach(field ->
                column
                    .bits()
                    .add(Numbers.bits(field.scalar(), tokens.word("a number for each component"))));
      }
    });
    for (Column column : columns) {
      BufferSpec buffer =
          BufferSpec.of("the vertex data", line, new Values(column.type(), column.bits().build()));
      pipeline.vertices.put(column.location(), PipelineSpec.VertexData.of(buffer));
    }
  }
}
