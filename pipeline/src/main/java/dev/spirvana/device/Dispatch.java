package dev.spirvana.device;

import dev.spirvana.batch.Batch;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Linkage;
import dev.spirvana.program.Program;
import dev.spirvana.source.Stage;
import java.util.Arrays;
import java.util.function.Consumer;

/** A compute shader with its resources, ready to run any number of times. Threads may share it. */
public final class Dispatch {
  private static final int TASKS_PER_THREAD = 64;

  private final Device device;
  private final Linkage linkage;
  private final ComputeHarness harness;
  private final Prepared prepared;
  private final Consumer<String> messages;

  /** The lines of {@code debugPrintf} go to {@code messages}, from any thread. */
  public Dispatch(Device device, EntryPoint entry, Bindings bindings, Consumer<String> messages) {
    if (entry.stage() != Stage.COMPUTE) {
      throw new InvalidInputException(
          entry.module().name()
              + ": only a compute shader can be dispatched, not a "
              + entry.stage().label()
              + " shader");
    }
    this.device = device;
    this.linkage = new Linkage(entry, bindings);
    this.harness = ComputeHarness.of(entry);
    this.prepared = device.prepare(new Program(entry, linkage.signature(), harness));
    this.messages = messages;
  }

  public Executable executable() {
    return prepared.executable();
  }

  /** Runs so many workgroups along each axis, and waits for them. */
  public void run(int x, int y, int z) {
    if (x < 0 || y < 0 || z < 0 || (double) x * y * z > 1L << 40) {
      throw new InvalidInputException(
          "cannot dispatch %d x %d x %d workgroups: each count is from 0 up, and their product at most 2^40"
              .formatted(x, y, z));
    }
    long groups = (long) x * y * z;
    long batches = (groups + harness.workgroups() - 1) / harness.workgroups();
    long perTask =
        Math.max(1, Math.min(batches / ((long) TASKS_PER_THREAD * device.threads()), 16))
            * harness.workgroups();
    prepared.executable().expect(groups * harness.stride());
    device.parallel(
        (groups + perTask - 1) / perTask,
        tasks -> {
          try (Prepared.Lease lease = prepared.lease(linkage, messages)) {
            System.arraycopy(
                new int[] {x, y, z}, 0, lease.batch().parameters(), ComputeHarness.GROUP_COUNT, 3);
            for (long task = tasks.next(); task >= 0; task = tasks.next()) {
              long end = Math.min(groups, (task + 1) * perTask);
              for (long first = task * perTask; first < end; first += harness.workgroups()) {
                runBatch(lease, first, (int) Math.min(harness.workgroups(), end - first), x, y);
              }
            }
          }
        });
  }

  private void runBatch(Prepared.Lease lease, long first, int groups, int width, int height) {
    Batch batch = lease.batch();
    for (int slot = 0; slot < groups; slot++) {
      long group = first + slot;
      setGroupId(batch, slot, 0, (int) (group % width));
      setGroupId(batch, slot, 1, (int) (group / width % height));
      setGroupId(batch, slot, 2, (int) (group / width / height));
    }
    batch.parameters()[ComputeHarness.USED_LANES] = groups * harness.stride();
    lease.run(groups * harness.stride());
  }

  private void setGroupId(Batch batch, int slot, int axis, int id) {
    if (harness.workgroups() == 1) {
      batch.parameters()[ComputeHarness.GROUP_ID + axis] = id;
    } else {
      Arrays.fill(
          batch.input(ComputeHarness.GROUP_ID + axis),
          slot * harness.stride(),
          (slot + 1) * harness.stride(),
          id);
    }
  }
}
