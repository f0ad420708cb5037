package dev.spirvana.debugger.dap;

import dev.spirvana.Options;
import dev.spirvana.Shader;
import dev.spirvana.debugger.Choice;
import dev.spirvana.debugger.Launch;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.Stage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of a {@code launch} request. */
final class LaunchArguments {
  private final Map<String, Object> arguments;
  private final Path directory;

  LaunchArguments(Map<String, Object> arguments) {
    this.arguments = arguments;
    this.directory = Path.of(text("cwd").orElse("")).toAbsolutePath();
  }

  boolean stopsOnEntry() {
    return Boolean.TRUE.equals(arguments.get("stopOnEntry"));
  }

  Path program() {
    return directory
        .resolve(
            text("program")
                .orElseThrow(() ->
                    new InvalidInputException(
                        "launch needs a \"program\": the path of a shader, script or capture")))
        .normalize();
  }

  Launch toLaunch(Options defaults) {
    Options options = text("entry").map(defaults::entryPoint).orElse(defaults);
    try {
      options = text("stage").map(Stage::named).map(options::stage).orElse(options);
    } catch (InvalidInputException e) {
      throw e.at("\"stage\"");
    }
    for (Map.Entry<?, ?> define : object("defines").entrySet()) {
      options = options.define(define.getKey().toString(), whole(define.getValue()));
    }
    List<Integer> groups = numbers("groups", 1, 3, 1);
    return new Launch(
        program(),
        options,
        this::setInputs,
        choice(),
        groups.isEmpty() ? numbers("size", 2, 2, 0) : groups,
        number("line", 0));
  }

  /** The protocol's library reads every number as a double. */
  private static Object whole(Object value) {
    return value instanceof Double number && number == number.longValue()
        ? (Object) number.longValue()
        : value;
  }

  private Shader setInputs(Shader shader) {
    return text("inputs").map(file -> shader.withInputs(directory.resolve(file))).orElse(shader);
  }

  private @Nullable Choice choice() {
    List<Integer> pixel = numbers("pixel", 2, 2, 0);
    List<Integer> vertex = numbers("vertex", 1, 2, 0);
    List<Integer> id = numbers("invocation", 1, 3, 0);
    if (!pixel.isEmpty()) {
      return Choice.pixel(pixel.get(0), pixel.get(1))
          .at(number("sample", 0), number("layer", 0))
          .of(number("primitive", -1));
    } else if (!vertex.isEmpty()) {
      return Choice.vertex(vertex.get(0), vertex.get(1));
    }
    return id.isEmpty() ? null : Choice.invocation(id.get(0), id.get(1), id.get(2));
  }

  private Optional<String> text(String key) {
    Object value = arguments.get(key);
    if (value != null && !(value instanceof String)) {
      throw new InvalidInputException("\"" + key + "\" must be a string, not " + value);
    }
    return Optional.ofNullable((String) value).filter(text -> !text.isEmpty());
  }

  private Map<?, ?> object(String key) {
    if (Objects.requireNonNullElse(arguments.get(key), Map.of()) instanceof Map<?, ?> members) {
      return members;
    }
    throw new InvalidInputException("\"" + key + "\" must be an object");
  }

  private int number(String key, int otherwise) {
    return numbers(key, 1, 1, 0).stream().findFirst().orElse(otherwise);
  }

  /**
   * None if the key is absent, or else {@code most} numbers, with {@code rest} for those left out.
   */
  private List<Integer> numbers(String key, int least, int most, int rest) {
    Object value = arguments.get(key);
    if (value == null) {
      return List.of();
    }
    List<?> given = value instanceof List<?> list ? list : List.of(value);
    if (given.size() < least
        || given.size() > most
        || !given.stream()
            .allMatch(item ->
                item instanceof Number n && n.intValue() >= 0 && n.intValue() == n.doubleValue())) {
      throw new InvalidInputException(
          "\""
              + key
              + "\" takes "
              + (least == most ? "" : least + " to ")
              + most
              + " whole numbers from 0 up, not "
              + value);
    }
    return IntStream.range(0, most)
        .mapToObj(i -> i < given.size() ? ((Number) given.get(i)).intValue() : rest)
        .toList();
  }
}
