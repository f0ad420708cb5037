package dev.spirvana.device;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Invocation;
import dev.spirvana.semantics.VariableMap;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.Capability;
import dev.spirvana.spirv.ExecutionMode;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.Arrays;
import java.util.List;

/**
 * Lays workgroups side by side in a batch, and gives each invocation its ids.
 *
 * @param stride the lanes from one workgroup to the next
 * @param quads whether each four lanes are a square of invocations, for derivatives
 */
public record ComputeHarness(
    int width, int height, int depth, int stride, boolean quads, int workgroups)
    implements Harness {
  /** The first of three inputs, or of three parameters if a batch holds one workgroup. */
  static final int GROUP_ID = 0;

  /** The first of three parameters. */
  static final int GROUP_COUNT = 3;

  /** The parameter that says how many lanes belong to workgroups. */
  static final int USED_LANES = 6;

  private static final int PREFERRED_LANES = 256;
  private static final int WIDENING = 4;

  static ComputeHarness of(EntryPoint entry) {
    int[] size = entry.workgroupSize();
    int invocations = size[0] * size[1] * size[2];
    boolean seesSubgroups =
        entry.module().binary().instructions().stream()
            .takeWhile(in -> in.op() == Op.Capability)
            .anyMatch(
                in -> Capability.of(in.operand(0)).name().matches("(GroupNonUniform|Subgroup).*"));
    int stride = seesSubgroups ? Batch.roundUp(invocations) : invocations;
    long memory =
        1
            + entry.variables(StorageClass.Workgroup).stream()
                .mapToLong(v -> 4L * v.type().words())
                .sum();
    long workgroups =
        Math.min(PREFERRED_LANES / stride, entry.module().limits().workgroupBytes() / memory);
    return new ComputeHarness(
        size[0],
        size[1],
        size[2],
        stride,
        entry.has(ExecutionMode.DerivativeGroupQuadsKHR),
        (int) Math.max(1, workgroups));
  }

  /**
   * The harness for large dispatches, whose batches cost less beside their lanes. A workgroup that
   * is alone in its batch stays so, since its id is then the same for all lanes.
   */
  ComputeHarness widened(EntryPoint entry) {
    VariableMap variables = new VariableMap(entry);
    boolean showsOrder =
        entry.module().prints()
            || entry.operations().stream().anyMatch(op -> op.name().startsWith("Atomic"));
    return workgroups > 1
            && !showsOrder
            && variables.workgroupBytes() == 0
            && variables.suitsWideBatches()
        ? new ComputeHarness(width, height, depth, stride, quads, WIDENING * workgroups)
        : this;
  }

  @Override
  public int lanes() {
    return Batch.roundUp(stride * workgroups);
  }

  @Override
  public Int workgroup(Builder builder) {
    return workgroups == 1
        ? builder.integer(0)
        : builder.lane().over(builder.integer(stride), false);
  }

  /** The lane, within its workgroup, of the invocation with this local id. */
  public int laneOf(int x, int y, int z) {
    int inSlice = quads ? (y / 2 * (width / 2) + x / 2) * 4 + y % 2 * 2 + x % 2 : y * width + x;
    return z * width * height + inSlice;
  }

  @Override
  public Bool begin(Invocation invocation) {
    Builder builder = invocation.builder();
    Int lane = laneInWorkgroup(builder);
    Int[] local = localId(lane);
    Int[] group = new Int[3];
    Int[] count = new Int[3];
    for (int axis = 0; axis < 3; axis++) {
      group[axis] = groupId(builder, axis);
      count[axis] = builder.parameter(GROUP_COUNT + axis);
    }
    int invocations = width * height * depth;
    invocation.provide(BuiltIn.LocalInvocationId, local);
    invocation.provide(
        BuiltIn.LocalInvocationIndex,
        quads ? local[2].times(height).plus(local[1]).times(width).plus(local[0]) : lane);
    invocation.provide(BuiltIn.WorkgroupId, group);
    invocation.provide(BuiltIn.GlobalInvocationId, globalId(builder));
    invocation.provide(BuiltIn.NumWorkgroups, count);
    invocation.provide(
        BuiltIn.WorkgroupSize,
        builder.integer(width),
        builder.integer(height),
        builder.integer(depth));
    invocation.provide(
        BuiltIn.NumSubgroups, builder.integer(Batch.roundUp(invocations) / Batch.SUBGROUP));
    invocation.provide(BuiltIn.SubgroupId, lane.over(builder.integer(Batch.SUBGROUP), false));
    Bool used =
        workgroups == 1
            ? builder.bool(true)
            : builder.lane().lessThan(builder.parameter(USED_LANES));
    boolean padded = (workgroups == 1 ? lanes() : stride) > invocations;
    return padded ? used.and(lane.lessThan(invocations)) : used;
  }

  @Override
  public List<Int> identity(Builder builder, Stage stage) {
    return List.of(globalId(builder));
  }

  private Int laneInWorkgroup(Builder builder) {
    return builder.lane().minus(workgroup(builder).times(stride));
  }

  private Int groupId(Builder builder, int axis) {
    return workgroups == 1 ? builder.parameter(GROUP_ID + axis) : builder.input(GROUP_ID + axis);
  }

  private Int[] globalId(Builder builder) {
    int[] size = {width, height, depth};
    Int[] id = localId(laneInWorkgroup(builder));
    Arrays.setAll(id, axis -> groupId(builder, axis).times(size[axis]).plus(id[axis]));
    return id;
  }

  private Int[] localId(Int lane) {
    Int zero = lane.constant(0);
    Int z = depth == 1 ? zero : lane.over(lane.constant((long) width * height), false);
    Int inSlice = lane.minus(z.times(width * height));
    if (quads) {
      Int quad = inSlice.shiftRight(2);
      Int row = quad.over(lane.constant(width / 2), false);
      return new Int[] {
        quad.minus(row.times(width / 2)).times(2).plus(lane.and(1)),
        row.times(2).plus(lane.field(1, 1, false)),
        z
      };
    }
    Int y = height == 1 ? zero : inSlice.over(lane.constant(width), false);
    return new Int[] {inSlice.minus(y.times(width)), y, z};
  }

  @Override
  public void end(Invocation invocation) {}
}
