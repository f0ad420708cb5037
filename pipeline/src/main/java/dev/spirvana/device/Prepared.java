package dev.spirvana.device;

import dev.spirvana.batch.Batch;
import dev.spirvana.device.internal.Pool;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Linkage;
import dev.spirvana.program.Runner;
import java.util.function.Consumer;

/** A program on a device, with a pool of batches to run it on. Threads may share it. */
public final class Prepared {
  private final Executable executable;
  private final int lanes;
  private final Pool<Lease> idle = new Pool<>(Lease::new);

  Prepared(Executable executable, int lanes) {
    this.executable = executable;
    this.lanes = lanes;
  }

  public Executable executable() {
    return executable;
  }

  /** A batch for the calling thread, holding the linked resources. Close it to give it back. */
  public Lease lease(Linkage linkage, Consumer<String> messages) {
    Lease lease = idle.take();
    linkage.applyTo(lease.batch);
    lease.batch.setMessages(messages);
    return lease;
  }

  /** A batch and its runner. Its inputs and parameters hold whatever its last user left. */
  public final class Lease implements AutoCloseable {
    private final Batch batch = new Batch(lanes);
    private final Runner runner = executable.newRunner(batch);

    private Lease() {}

    public Batch batch() {
      return batch;
    }

    /** See {@link Runner#run}. */
    public void run(int count) {
      runner.run(count);
    }

    @Override
    public void close() {
      batch.release();
      idle.give(this);
    }
  }
}
