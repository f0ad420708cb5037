package dev.spirvana.source;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * One overload of a function that a source defines. Types are spelt as in GLSL, without precision
 * and with array sizes last: {@code vec3}, {@code Light}, {@code float[3]}.
 *
 * @param file the name of the file that defines it
 * @param line the line of its name in that file
 */
public record FunctionSignature(
    String name, String returnType, List<Parameter> parameters, String file, int line) {

  /** The variable that holds the result after a {@linkplain SourceCompiler#compileCall call}. */
  public static final String RESULT_VARIABLE = "spirvana_result";

  /** Which way a parameter's value travels. */
  public enum Direction {
    IN,
    OUT,
    INOUT
  }

  /** A parameter. One with no name in the source is named for its position, as {@code arg0}. */
  public record Parameter(String name, String type, Direction direction) {
    @Override
    public String toString() {
      String qualifier =
          direction == Direction.IN ? "" : direction.name().toLowerCase(Locale.ROOT) + " ";
      return qualifier + type + " " + name;
    }
  }

  public FunctionSignature {
    parameters = List.copyOf(parameters);
  }

  /** The variable that holds an argument of a {@linkplain SourceCompiler#compileCall call}. */
  public static String argumentVariable(int index) {
    return "spirvana_argument" + index;
  }

  public boolean returnsValue() {
    return !returnType.equals("void");
  }

  /** The signature as GLSL, such as {@code float split(vec2 p, out float rest)}. */
  @Override
  public String toString() {
    return parameters.stream()
        .map(Parameter::toString)
        .collect(Collectors.joining(", ", returnType + " " + name + "(", ")"));
  }
}
