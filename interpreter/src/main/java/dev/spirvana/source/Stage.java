package dev.spirvana.source;

import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.spirv.ExecutionModel;
import java.util.Locale;

/** A shader stage. The constants are in the order of SPIR-V's execution models. */
public enum Stage {
  VERTEX,
  TESSELLATION_CONTROL,
  TESSELLATION_EVALUATION,
  GEOMETRY,
  FRAGMENT,
  COMPUTE;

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

  /** The name in messages and on the command line, such as {@code tessellation-control}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
