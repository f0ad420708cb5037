package dev.spirvana.source;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.spirv.ExecutionModel;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** A shader stage. The constants are in the order of SPIR-V's execution models. */
public enum Stage {
  VERTEX("vert"),
  TESSELLATION_CONTROL("tesc"),
  TESSELLATION_EVALUATION("tese"),
  GEOMETRY("geom"),
  FRAGMENT("frag"),
  COMPUTE("comp");

  private final String extension;

  Stage(String extension) {
    this.extension = extension;
  }

  /** The stage of an execution model; others are refused by name. */
  public static Stage of(ExecutionModel model) {
    return switch (model) {
      case Vertex -> VERTEX;
      case TessellationControl -> TESSELLATION_CONTROL;
      case TessellationEvaluation -> TESSELLATION_EVALUATION;
      case Geometry -> GEOMETRY;
      case Fragment -> FRAGMENT;
      case GLCompute -> COMPUTE;
      default ->
          throw new UnsupportedFeatureException(
              "the execution model " + model + " is not supported");
    };
  }

  /** The stage with a {@link #label} or its usual extension, such as {@code frag}, in any case. */
  public static Stage named(String name) {
    for (Stage stage : values()) {
      if (stage.label().equalsIgnoreCase(name) || stage.extension.equalsIgnoreCase(name)) {
        return stage;
      }
    }
    throw new InvalidInputException(
        "'"
            + name
            + "' is none of "
            + Arrays.stream(values()).map(Stage::label).collect(Collectors.joining(", ")));
  }

  /** The name in messages and on the command line, such as {@code tessellation-control}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
