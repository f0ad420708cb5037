package dev.spirvana.internal.jobs;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Invocation;
import dev.spirvana.source.Stage;
import java.util.List;

/**
 * Passes a function its arguments and takes its results. Where nothing can tell, all lanes make the
 * same call, so that every value is uniform and a compiler needs no lanes at all.
 *
 * @param alone whether only lane 0 may make the call, because it has side effects or derivatives
 */
record CallHarness(List<Variable> arguments, List<Variable> results, boolean alone)
    implements Harness {
  /** The region of the arguments' words that the batch's parameters have no room for. */
  static final int OVERFLOW = InputTable.REGION + 1;

  static final int RESULTS = OVERFLOW + 1;

  @Override
  public int lanes() {
    return Batch.SUBGROUP;
  }

  @Override
  public Bool begin(Invocation invocation) {
    Builder builder = invocation.builder();
    InputTable.load(
        invocation, alone ? builder.lane().and(InputTable.QUAD - 1) : builder.integer(0));
    int at = 0;
    for (Variable argument : arguments) {
      for (int word = 0; word < argument.type().words(); word++, at++) {
        invocation.write(
            argument,
            word,
            at < Batch.PARAMETERS
                ? builder.parameter(at)
                : address(builder, OVERFLOW, at).immutable().load());
      }
    }
    if (invocation.program().signature().needsQuads()
        && invocation.program().entry().stage() == Stage.FRAGMENT) {
      invocation.setHelper(callers(builder).not());
      return builder.lane().lessThan(InputTable.QUAD);
    }
    return callers(builder);
  }

  @Override
  public List<Int> identity(Builder builder, Stage stage) {
    return List.of();
  }

  @Override
  public boolean lanesAreCopies() {
    return !alone;
  }

  private Bool callers(Builder builder) {
    return alone ? builder.lane().equalTo(0) : builder.bool(true);
  }

  /** Stores the results, and after them whether the function discarded. */
  @Override
  public void end(Invocation invocation) {
    Builder builder = invocation.builder();
    int at = 0;
    for (Variable result : results) {
      for (int word = 0; word < result.type().words(); word++) {
        address(builder, RESULTS, at++).store(callers(builder), invocation.read(result, word));
      }
    }
    // The word starts as zero, so a function that cannot discard needs no store.
    Bool discarded = invocation.discarded();
    address(builder, RESULTS, at).store(callers(builder).and(discarded), builder.integer(1));
  }

  private static Address address(Builder builder, int region, int index) {
    return builder.address(builder.integer(region), builder.integer(index));
  }
}
