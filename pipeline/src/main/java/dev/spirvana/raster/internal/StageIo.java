package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.device.Prepared;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.program.Invocation;
import dev.spirvana.spirv.BuiltIn;
import java.util.List;
import java.util.function.IntFunction;

/** How the harnesses before rasterization read and write {@link Primitives}. */
final class StageIo {
  static final int LANES = 256;

  /** The region of the previous stage's outputs. */
  static final int SOURCE = Batch.FIRST_HOST;

  static final int CORNERS = SOURCE + 1;
  static final int DESTINATION = SOURCE + 2;
  static final int FIRST_FREE_REGION = SOURCE + 3;

  /** The input that says which primitive or patch of the source a lane works on. */
  static final int PRIMITIVE = 0;

  static final int PRIMITIVE_ID = 1;
  static final int INVOCATION = 2;

  /** The parameter that says how many lanes are in use. */
  static final int USED = 0;

  /** The parameter that says which vertex lane 0 writes. */
  static final int FIRST_VERTEX = 1;

  static final int VIEW = 2;
  static final int SOURCE_STRIDE = 3;
  static final int DESTINATION_STRIDE = 4;
  static final int FIRST_FREE_PARAMETER = 5;

  private StageIo() {}

  /** Sets what every stage has, and gives the lanes in use. */
  static Bool begin(Invocation invocation) {
    Builder builder = invocation.builder();
    invocation.provide(BuiltIn.ViewIndex, builder.parameter(VIEW));
    return builder.lane().lessThan(builder.parameter(USED));
  }

  static void setSource(Batch batch, Primitives source) {
    batch.setRegion(SOURCE, Region.local(source.words));
    batch.setRegion(CORNERS, Region.local(source.corners));
    batch.parameters()[SOURCE_STRIDE] = source.stride;
  }

  static void setDestination(Batch batch, Primitives destination) {
    batch.setRegion(DESTINATION, destination.words, false);
    batch.parameters()[DESTINATION_STRIDE] = destination.stride;
  }

  /**
   * Gives each primitive {@code invocations} lanes. The batch starts at number {@code first} of all
   * those lanes.
   */
  static void setInvocations(
      Batch batch, Primitives source, int invocations, int first, int lanes) {
    for (int lane = 0; lane < lanes; lane++) {
      int primitive = (first + lane) / invocations;
      batch.input(PRIMITIVE)[lane] = primitive;
      batch.input(PRIMITIVE_ID)[lane] = source.ids[primitive];
      batch.input(INVOCATION)[lane] = (first + lane) % invocations;
    }
  }

  static void run(Prepared.Lease lease, int firstVertex, int lanes, int view) {
    int[] parameters = lease.batch().parameters();
    parameters[USED] = lanes;
    parameters[FIRST_VERTEX] = firstVertex;
    parameters[VIEW] = view;
    lease.run(lanes);
  }

  /** Gives the shader its primitive, as {@link #setInvocations} chose it. */
  static void loadPrimitive(Invocation invocation, List<Ports.Link> links, int corners) {
    Builder builder = invocation.builder();
    invocation.provide(BuiltIn.PrimitiveId, builder.input(PRIMITIVE_ID));
    invocation.provide(BuiltIn.InvocationId, builder.input(INVOCATION));
    Address primitive =
        builder
            .address(builder.integer(CORNERS), builder.input(PRIMITIVE).times(corners))
            .immutable();
    for (int corner = 0; corner < corners; corner++) {
      Address vertex =
          builder.address(builder.integer(SOURCE), primitive.plus(corner).load()).immutable();
      for (Ports.Link link : links) {
        Port input = link.input();
        if (corner < input.vertices()) {
          invocation.write(
              input.variable(),
              input.word() + corner * input.vertexStride(),
              vertex.plus(builder.parameter(SOURCE_STRIDE).times(link.row())).load());
        }
      }
    }
  }

  /** Stores each lane's outputs as the vertex of the same number. */
  static void storeVertices(Invocation invocation, Ports outputs) {
    Builder builder = invocation.builder();
    store(
        invocation,
        outputs,
        row -> output(builder.lane(), row).plus(builder.parameter(FIRST_VERTEX)),
        invocation.active());
  }

  static void storeVertex(Invocation invocation, Ports outputs, Int vertex, Bool mask) {
    store(invocation, outputs, row -> output(vertex, row), mask);
  }

  private static void store(
      Invocation invocation, Ports outputs, IntFunction<Address> ofRow, Bool mask) {
    for (int row = 0; row < outputs.size(); row++) {
      ofRow
          .apply(row)
          .store(mask, invocation.read(outputs.get(row).variable(), outputs.get(row).word()));
    }
  }

  /** See {@link dev.spirvana.program.Harness#ignores}. */
  static boolean ignores(Ports outputs, Batch batch, int region, int index) {
    return region == DESTINATION
        && outputs.ignored().contains(index / batch.parameters()[DESTINATION_STRIDE]);
  }

  static Address output(Int vertex, int row) {
    Builder builder = vertex.builder();
    return builder
        .address(builder.integer(DESTINATION), vertex)
        .plus(builder.parameter(DESTINATION_STRIDE).times(row));
  }
}
