package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Real;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Invocation;
import dev.spirvana.spirv.BuiltIn;
import java.util.List;

/**
 * Feeds a tessellation evaluation shader its patch and its point of the domain, and stores its
 * outputs.
 */
record EvaluationHarness(
    List<Copy> inputs, int patchWords, int patchVertices, boolean barycentric, Ports outputs)
    implements Harness {
  static final int U = 2;
  static final int V = 3;

  /** A word of an input, and where it is in the patch. */
  record Copy(Variable variable, int word, int offset) {}

  @Override
  public int lanes() {
    return StageIo.LANES;
  }

  @Override
  public Bool begin(Invocation invocation) {
    Builder builder = invocation.builder();
    Address patch =
        builder
            .address(
                builder.integer(StageIo.SOURCE), builder.input(StageIo.PRIMITIVE).times(patchWords))
            .immutable();
    for (Copy copy : inputs) {
      invocation.write(copy.variable, copy.word, patch.plus(copy.offset).load());
    }
    Real u = builder.input(U).asReal();
    Real v = builder.input(V).asReal();
    invocation.provide(
        BuiltIn.TessCoord,
        u.bits(),
        v.bits(),
        (barycentric ? builder.real(1).minus(u).minus(v) : builder.real(0)).bits());
    invocation.provide(BuiltIn.PrimitiveId, builder.input(StageIo.PRIMITIVE_ID));
    invocation.provide(BuiltIn.PatchVertices, builder.integer(patchVertices));
    return StageIo.begin(invocation);
  }

  @Override
  public void end(Invocation invocation) {
    StageIo.storeVertices(invocation, outputs);
  }

  @Override
  public boolean ignores(Batch batch, int region, int index) {
    return StageIo.ignores(outputs, batch, region, index);
  }
}
