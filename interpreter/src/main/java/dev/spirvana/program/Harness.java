package dev.spirvana.program;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.model.Variable;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.StorageClass;
import java.util.Collections;
import java.util.List;

/**
 * The fixed-function work around a shader, written as expressions so that it fuses with it: making
 * inputs out of a batch's inputs, parameters and regions, and storing outputs. A harness is part of
 * a {@link Program}'s identity, so it is a record of whatever decides its expressions.
 *
 * <p>Each call may get another builder, and so no expression outlives the call that made it; use
 * {@link Invocation#scratch} to carry a word. A decision that changes bits must never depend on
 * whether an expression is constant, because engines differ in what they can fold.
 */
public interface Harness {
  /** The capacity of a batch: a multiple of 32, and at least a workgroup. */
  int lanes();

  /**
   * Runs first, in all lanes, after variables have their initial values.
   *
   * @return the lanes that run the shader. With {@link Signature#needsQuads}, these are whole
   *     quads: lanes {@code 4n} to {@code 4n + 3} are the upper left, upper right, lower left and
   *     lower right pixels
   */
  Bool begin(Invocation invocation);

  /** Runs last, in the lanes that {@link #begin} chose, whether or not they were discarded. */
  void end(Invocation invocation);

  /** How many workgroups a batch holds, each with memory of its own. */
  default int workgroups() {
    return 1;
  }

  /** Which of the batch's workgroups each lane is in. */
  default Int workgroup(Builder builder) {
    return builder.integer(0);
  }

  /**
   * Whether the Input or the Output variables lie in the harness's regions, where lanes can share
   * them.
   */
  default boolean holds(StorageClass storage) {
    return false;
  }

  /** Where the words of a variable that the harness {@link #holds} lie, one after another. */
  default Address locate(Builder builder, Variable variable) {
    throw new IllegalStateException("this harness holds no variables");
  }

  /** OpEmitVertex, in the {@linkplain Invocation#active active} lanes. */
  default void emitVertex(Invocation invocation) {}

  /** OpEndPrimitive, in the active lanes. */
  default void endPrimitive(Invocation invocation) {}

  /** Where in a pixel an input is interpolated. */
  sealed interface Position {
    /** See InterpolateAtCentroid. */
    record Centroid() implements Position {}

    /** See InterpolateAtSample. */
    record Sample(Int number) implements Position {}

    /** From the pixel's centre; see InterpolateAtOffset. */
    record Offset(Real x, Real y) implements Position {}
  }

  /** One word of a fragment shader's input, interpolated anew. */
  default Int interpolate(Invocation invocation, Variable input, int word, Position position) {
    return invocation.read(input, word);
  }

  /**
   * What tells each lane's invocation from the others in a message: a fragment's {@link #pixel}, a
   * compute invocation's global id, a vertex and its instance, or a primitive. Empty if unknown.
   */
  default List<Int> identity(Builder builder, Stage stage) {
    return stage == Stage.FRAGMENT ? pixel(builder).subList(0, 2) : List.of();
  }

  /** Whether no later stage needs the output at an index of a region, which may so be undefined. */
  default boolean ignores(Batch batch, int region, int index) {
    return false;
  }

  /** Whether all lanes run the very same invocation, which then counts once. */
  default boolean lanesAreCopies() {
    return false;
  }

  /** The x, y and layer of each lane's pixel, at which input attachments are read. */
  default List<Int> pixel(Builder builder) {
    return Collections.nCopies(3, builder.integer(0));
  }
}
