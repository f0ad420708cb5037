package dev.spirvana.cli;

import dev.spirvana.Pipeline;
import dev.spirvana.Shader;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import picocli.CommandLine.Option;

/** The options that give a shader its values, as a picocli mixin. */
final class InputOptions {
  @Option(
      names = "--inputs",
      paramLabel = "F.json",
      description = "Values by name; 'inspect --template' writes a start.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "NAME=JSON",
      description = "One value, after any --inputs: 'tint=[1,0.5,0.25]', 'albedo=brick.png'.")
  private List<String> settings = new ArrayList<>();

  List<Path> files() {
    return files;
  }

  Shader applyTo(Shader shader) {
    return apply(shader, Shader::withInputs, Shader::set);
  }

  Pipeline applyTo(Pipeline pipeline) {
    return apply(pipeline, Pipeline::withInputs, Pipeline::set);
  }

  private interface Setter<T> {
    T set(T target, String path, Object value);
  }

  private <T> T apply(T start, BiFunction<T, Path, T> reader, Setter<T> setter) {
    T target = start;
    for (Path file : files) {
      target = reader.apply(target, file);
    }
    for (String setting : settings) {
      int equals = setting.indexOf('=');
      if (equals < 1) {
        throw new InvalidInputException("--set takes NAME=JSON, not '" + setting + "'");
      }
      String name = setting.substring(0, equals).strip();
      target = setter.set(target, name, parse("--set " + name, setting.substring(equals + 1)));
    }
    return target;
  }

  /** A value on the command line: JSON, or the path of a picture. */
  static Object parse(String origin, String text) {
    return text.matches("(?i).*\\.(png|jpe?g)")
        ? Path.of(text)
        : new Json(origin, text.getBytes(StandardCharsets.UTF_8), Path.of("")).read();
  }
}
