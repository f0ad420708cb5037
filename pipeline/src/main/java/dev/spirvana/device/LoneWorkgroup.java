package dev.spirvana.device;

import dev.spirvana.model.EntryPoint;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Linkage;
import dev.spirvana.program.Program;
import java.util.function.Consumer;

/** Runs the one workgroup of a dispatch that holds a chosen invocation. */
public final class LoneWorkgroup {
  private LoneWorkgroup() {}

  /** A harness whose batches hold one workgroup, from lane 0 on. */
  private static ComputeHarness harness(EntryPoint entry) {
    ComputeHarness packed = ComputeHarness.of(entry);
    return new ComputeHarness(
        packed.width(), packed.height(), packed.depth(), packed.stride(), packed.quads(), 1);
  }

  /** The lane of the invocation with this global id. */
  public static int lane(EntryPoint entry, int[] id) {
    int[] size = entry.workgroupSize();
    return harness(entry).laneOf(id[0] % size[0], id[1] % size[1], id[2] % size[2]);
  }

  /**
   * Runs the workgroup of a global id, in a dispatch of at least {@code groups} along each axis.
   */
  public static void run(
      Device device,
      EntryPoint entry,
      Bindings bindings,
      int[] id,
      int[] groups,
      Consumer<String> messages) {
    Linkage linkage = new Linkage(entry, bindings);
    ComputeHarness harness = harness(entry);
    int[] size = entry.workgroupSize();
    Prepared prepared = device.prepare(new Program(entry, linkage.signature(), harness));
    prepared.executable().expect(harness.stride());
    try (Prepared.Lease lease = prepared.lease(linkage, messages)) {
      for (int axis = 0; axis < 3; axis++) {
        int group = id[axis] / size[axis];
        lease.batch().parameters()[ComputeHarness.GROUP_ID + axis] = group;
        lease.batch().parameters()[ComputeHarness.GROUP_COUNT + axis] =
            Math.max(groups[axis], group + 1);
      }
      lease.run(harness.stride());
    }
  }
}
