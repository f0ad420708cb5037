package dev.spirvana.internal.jobs;

import dev.spirvana.batch.Batch;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Invocation;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.ExecutionMode;
import dev.spirvana.spirv.StorageClass;
import java.util.List;

/**
 * Runs one invocation with those that it needs: the rest of a fragment's quad as helpers, or of a
 * tessellation control shader's patch. Outputs are stored as records, one for each emitted vertex.
 */
record LoneHarness(EntryPoint entry) implements Harness {
  /** The parameter that holds the chosen lane. */
  static final int CHOSEN = 0;

  /** The region of the records. */
  static final int OUTPUTS = InputTable.REGION + 1;

  /**
   * The region of these words: {@link #DISCARDED}, {@link #EMITTED}, and then the {@link #CUTS}.
   */
  static final int STATUS = OUTPUTS + 1;

  static final int DISCARDED = 0;
  static final int EMITTED = 1;

  /** For each vertex, whether a primitive ends before it. */
  static final int CUTS = 2;

  private static final int MOST_VERTICES = 1024;

  List<Variable> outputs() {
    return entry.variables(StorageClass.Output);
  }

  int recordWords() {
    return InputTable.start(outputs(), null);
  }

  /** The size of a patch, or the most vertices that a geometry shader emits. */
  int vertices() {
    int declared = entry.mode(ExecutionMode.OutputVertices).orElse(new int[] {1})[0];
    int most = entry.stage() == Stage.GEOMETRY ? MOST_VERTICES : Batch.SUBGROUP;
    if (Integer.compareUnsigned(declared, most) > 0) {
      throw new InvalidInputException(
          entry.module().name()
              + ": "
              + Integer.toUnsignedString(declared)
              + " output vertices are past the limit of "
              + most);
    }
    return declared;
  }

  @Override
  public int lanes() {
    return Batch.SUBGROUP;
  }

  @Override
  public Bool begin(Invocation invocation) {
    Int lane = invocation.builder().lane();
    InputTable.load(invocation, lane.and(InputTable.QUAD - 1));
    if (entry.stage() == Stage.FRAGMENT) {
      invocation.setHelper(isChosen(invocation).not());
      // Helpers run only where they matter, so that a loop of theirs cannot hold the pixel up.
      return invocation.program().signature().needsQuads()
          ? lane.lessThan(InputTable.QUAD)
          : isChosen(invocation);
    } else if (entry.stage() == Stage.TESSELLATION_CONTROL) {
      invocation.provide(BuiltIn.InvocationId, lane);
      return lane.lessThan(vertices());
    }
    return isChosen(invocation);
  }

  private static Bool isChosen(Invocation invocation) {
    return invocation.builder().lane().equalTo(invocation.builder().parameter(CHOSEN));
  }

  @Override
  public void end(Invocation invocation) {
    Builder builder = invocation.builder();
    if (entry.stage() != Stage.GEOMETRY && !holds(StorageClass.Output)) {
      store(invocation, isChosen(invocation), builder.integer(0));
      status(builder.integer(DISCARDED)).store(isChosen(invocation), invocation.discarded().bits());
    }
  }

  private void store(Invocation invocation, Bool mask, Int record) {
    Address at =
        invocation.builder().address(record.constant(OUTPUTS), record.times(recordWords()));
    int stored = 0;
    for (Variable output : outputs()) {
      for (int word = 0; word < output.type().words(); word++) {
        at.plus(stored++).store(mask, invocation.read(output, word));
      }
    }
  }

  private static Address status(Int index) {
    return index.builder().address(index.constant(STATUS), index);
  }

  @Override
  public boolean holds(StorageClass storage) {
    return storage == StorageClass.Output && entry.stage() == Stage.TESSELLATION_CONTROL;
  }

  @Override
  public Address locate(Builder builder, Variable variable) {
    return builder.address(
        builder.integer(OUTPUTS), builder.integer(InputTable.start(outputs(), variable)));
  }

  @Override
  public void emitVertex(Invocation invocation) {
    Int before = invocation.scratch(0);
    store(invocation, invocation.active(), before);
    Int after = before.plus(1).min(vertices());
    invocation.setScratch(0, after);
    status(after.constant(EMITTED)).store(invocation.active(), after);
  }

  @Override
  public void endPrimitive(Invocation invocation) {
    status(invocation.scratch(0).plus(CUTS))
        .store(invocation.active(), invocation.builder().integer(1));
  }

  @Override
  public Int interpolate(Invocation invocation, Variable input, int word, Position position) {
    return position instanceof Position.Offset offset
        ? InputTable.interpolate(invocation, input, word, offset)
        : invocation.read(input, word);
  }

  @Override
  public List<Int> identity(Builder builder, Stage stage) {
    return stage == Stage.FRAGMENT || stage == Stage.VERTEX
        ? pixel(builder).subList(0, 2)
        : List.of();
  }

  @Override
  public List<Int> pixel(Builder builder) {
    Int lane = builder.lane();
    return List.of(
        builder.parameter(LoneRun.QUAD_X).plus(lane.and(1)),
        builder.parameter(LoneRun.QUAD_Y).plus(lane.field(1, 1, false)),
        builder.integer(0));
  }
}
