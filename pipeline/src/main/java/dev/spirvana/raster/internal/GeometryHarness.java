package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Invocation;
import java.util.List;

/**
 * Feeds a geometry shader, and stores the vertices that it emits: number {@code n} of lane {@code
 * l} as vertex {@code n * lanes + l}. A row after the outputs holds the length of the strip so far.
 */
record GeometryHarness(
    List<Ports.Link> inputs, int corners, Ports outputs, int maxVertices, int lanes)
    implements Harness {
  private static final int EMITTED = 0;
  private static final int STRIP_LENGTH = 1;

  @Override
  public Bool begin(Invocation invocation) {
    StageIo.loadPrimitive(invocation, inputs, corners);
    return StageIo.begin(invocation);
  }

  @Override
  public void emitVertex(Invocation invocation) {
    Int emitted = invocation.scratch(EMITTED);
    Int length = invocation.scratch(STRIP_LENGTH).plus(1);
    Int vertex = emitted.times(lanes).plus(invocation.builder().lane());
    Bool fits = invocation.active().and(emitted.lessThan(maxVertices));
    StageIo.storeVertex(invocation, outputs, vertex, fits);
    StageIo.output(vertex, outputs.size()).store(fits, length);
    invocation.setScratch(EMITTED, emitted.plus(1));
    invocation.setScratch(STRIP_LENGTH, length);
  }

  @Override
  public void endPrimitive(Invocation invocation) {
    invocation.setScratch(STRIP_LENGTH, invocation.builder().integer(0));
  }

  @Override
  public void end(Invocation invocation) {}

  @Override
  public boolean ignores(Batch batch, int region, int index) {
    return StageIo.ignores(outputs, batch, region, index);
  }
}
