package dev.spirvana.conformance.internal.script;

import dev.spirvana.model.Type;
import dev.spirvana.raster.Topology;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** One thing that a script does. */
public sealed interface Command {
  /** Where it starts in the script. */
  int line();

  /** A command that runs shaders. */
  sealed interface Run extends Command {
    PipelineSpec pipeline();

    boolean timed();
  }

  /** Dispatches so many workgroups along each axis. */
  record Compute(int line, PipelineSpec pipeline, boolean timed, int x, int y, int z)
      implements Run {}

  /**
   * Draws primitives.
   *
   * @param first the first vertex or, if indexed, what is added to every index
   * @param vertices by location: the pipeline's, or those of a rectangle or a grid
   */
  record Draw(
      int line,
      PipelineSpec pipeline,
      boolean timed,
      Topology topology,
      boolean indexed,
      int first,
      int count,
      int firstInstance,
      int instances,
      Map<Integer, PipelineSpec.VertexData> vertices)
      implements Run {
    /** Whether the two differ at most in their vertices' and instances' numbers. */
    public boolean sharesPipelineWith(Draw other) {
      return pipeline.equals(other.pipeline)
          && topology == other.topology
          && indexed == other.indexed
          && vertices.equals(other.vertices);
    }
  }

  /** Fills a pipeline's attachments with its clear values. */
  record Clear(int line, PipelineSpec pipeline) implements Command {}

  /** Changes a pipeline's clear values. */
  record SetClear(int line, PipelineSpec pipeline, UnaryOperator<ClearValues> change)
      implements Command {}

  /** Copies all of one buffer to another. */
  record Copy(int line, BufferSpec from, BufferSpec to) implements Command {}

  /** Stores numbers from a byte offset. */
  record Write(int line, BufferSpec buffer, int offset, Values values) implements Command {}

  /** Runs commands, none of which is itself a repeat, so many times. */
  record Repeat(int line, int count, List<Command> body) implements Command {
    public boolean isTimed() {
      return body.stream().anyMatch(command -> command instanceof Run run && run.timed());
    }
  }

  /**
   * Expects numbers from a byte offset.
   *
   * @param values each in the type that {@link #widen} gives
   * @param tolerances by component
   */
  record ExpectValues(
      int line,
      BufferSpec buffer,
      int offset,
      Comparison comparison,
      Values values,
      List<Tolerance> tolerances)
      implements Command {
    /** Halves are expected as floats, so that a tolerance counts from the number as written. */
    public static Type.Scalar widen(Type.Scalar type) {
      return type.kind() == Type.Kind.FLOAT && type.width() == 16
          ? new Type.Scalar(Type.Kind.FLOAT, 32)
          : type;
    }
  }

  /** Expects a rectangle to be of one colour, of three or four components from 0 to 1. */
  record ExpectPixels(
      int line,
      BufferSpec buffer,
      int x,
      int y,
      int width,
      int height,
      List<Double> color,
      List<Tolerance> tolerances)
      implements Command {}

  /** Expects two buffers to be no further apart than a tolerance. */
  record ExpectAlike(
      int line, BufferSpec buffer, BufferSpec other, Measure measure, double tolerance)
      implements Command {
    /** The distances between buffers, named by AmberScript's words. */
    public enum Measure {
      EQ_BUFFER,
      RMSE_BUFFER,
      EQ_HISTOGRAM_EMD_BUFFER
    }
  }
}
