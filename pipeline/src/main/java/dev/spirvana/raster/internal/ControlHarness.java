package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Invocation;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.StorageClass;
import java.util.List;
import java.util.Set;

/**
 * Feeds a tessellation control shader. A patch's invocations run in one batch and share its
 * outputs, which lie one variable after another.
 *
 * @param needed the words of a patch that the tessellator or the evaluation shader needs
 */
record ControlHarness(
    List<Ports.Link> inputs, int inputVertices, List<Variable> outputs, Set<Integer> needed)
    implements Harness {
  int patchWords() {
    return outputs.stream().mapToInt(variable -> variable.type().words()).sum();
  }

  /** Where a variable starts in a patch. */
  static int offset(List<Variable> outputs, Variable variable) {
    return outputs.stream()
        .takeWhile(other -> other.id() != variable.id())
        .mapToInt(other -> other.type().words())
        .sum();
  }

  @Override
  public int lanes() {
    return StageIo.LANES;
  }

  @Override
  public Bool begin(Invocation invocation) {
    StageIo.loadPrimitive(invocation, inputs, inputVertices);
    invocation.provide(BuiltIn.PatchVertices, invocation.builder().integer(inputVertices));
    return StageIo.begin(invocation);
  }

  @Override
  public boolean holds(StorageClass storage) {
    return storage == StorageClass.Output;
  }

  @Override
  public Address locate(Builder builder, Variable variable) {
    return builder
        .address(
            builder.integer(StageIo.DESTINATION),
            builder.input(StageIo.PRIMITIVE).times(patchWords()))
        .plus(offset(outputs, variable));
  }

  @Override
  public void end(Invocation invocation) {}

  @Override
  public boolean ignores(Batch batch, int region, int index) {
    return region == StageIo.DESTINATION && !needed.contains(index % patchWords());
  }
}
