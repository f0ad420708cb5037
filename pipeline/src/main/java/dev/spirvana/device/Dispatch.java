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
import org.jspecify.annotations.Nullable;

/** A compute shader with its resources, ready to run any number of times. Threads may share it. */
public final class Dispatch {
  private static final int TASKS_PER_THREAD = 64;

  /** From so many invocations on, there are enough of the wider batches for all threads. */
  private static final int LARGE = 1 << 16;

  private final Device device;
  private final Linkage linkage;
  private final EntryPoint entry;
  private final Layout narrow;
  private final Consumer<String> messages;
  private volatile @Nullable Layout wide;
  private volatile Layout latest;

  private record Layout(ComputeHarness harness, Prepared prepared) {}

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
    this.entry = entry;
    this.messages = messages;
    this.narrow = prepare(ComputeHarness.of(entry));
    this.latest = narrow;
  }

  private Layout prepare(ComputeHarness harness) {
    return new Layout(harness, device.prepare(new Program(entry, linkage.signature(), harness)));
  }

  private Layout layoutFor(long groups) {
    if (groups * narrow.harness.stride() < LARGE) {
      return narrow;
    }
    Layout layout = wide;
    if (layout == null) {
      layout = prepare(narrow.harness.widened(entry));
      wide = layout;
    }
    return layout;
  }

  /** The code of the latest run. */
  public Executable executable() {
    return latest.prepared.executable();
  }

  /** Runs so many workgroups along each axis, and waits for them. */
  public void run(int x, int y, int z) {
    if (x < 0 || y < 0 || z < 0 || (double) x * y * z > 1L << 40) {
      throw new InvalidInputException(
          "cannot dispatch %d x %d x %d workgroups: each count is from 0 up, and their product at most 2^40"
              .formatted(x, y, z));
    }
    long groups = (long) x * y * z;
    Layout layout = layoutFor(groups);
    latest = layout;
    ComputeHarness harness = layout.harness;
    Prepared prepared = layout.prepared;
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
                runBatch(
                    harness, lease, first, (int) Math.min(harness.workgroups(), end - first), x, y);
              }
            }
          }
        });
  }

  private static void runBatch(
      ComputeHarness harness, Prepared.Lease lease, long first, int groups, int width, int height) {
    Batch batch = lease.batch();
    for (int slot = 0; slot < groups; slot++) {
      long group = first + slot;
      setGroupId(harness, batch, slot, 0, (int) (group % width));
      setGroupId(harness, batch, slot, 1, (int) (group / width % height));
      setGroupId(harness, batch, slot, 2, (int) (group / width / height));
    }
    batch.parameters()[ComputeHarness.USED_LANES] = groups * harness.stride();
    lease.run(groups * harness.stride());
  }

  private static void setGroupId(ComputeHarness harness, Batch batch, int slot, int axis, int id) {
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
