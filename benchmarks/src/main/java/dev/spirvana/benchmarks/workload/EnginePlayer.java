package dev.spirvana.benchmarks.workload;

import dev.spirvana.conformance.internal.run.Session;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.device.Device;
import dev.spirvana.model.Limits;
import java.util.List;

/** Runs a workload on one of Spirvana's engines. */
public final class EnginePlayer implements Player {
  private final Workload workload;
  private final Device device;
  private final Session session;
  private boolean started;

  /** Runs the set-up on {@code setUpDevice}, and leaves the frames to {@code device}. */
  public EnginePlayer(Workload workload, Device setUpDevice, Device device) {
    this.workload = workload;
    this.device = device;
    this.session = new Session(workload.script(), device, Limits.DEFAULT, line -> {});
    workload.setUp().forEach(command -> session.execute(command, setUpDevice, null));
  }

  @Override
  public double frame() {
    run(workload.prelude(), 0);
    if (started) {
      return run(workload.timed(), 0);
    }
    started = true;
    // The first run also makes resources, which only the session can leave out of the time.
    session.execute(workload.timed().get(0), device, null);
    return session.timing().orElseThrow().firstMillis() + run(workload.timed(), 1);
  }

  private double run(List<? extends Command> commands, int from) {
    long start = System.nanoTime();
    for (int i = from; i < commands.size(); i++) {
      session.execute(commands.get(i), device, null);
    }
    return (System.nanoTime() - start) / 1e6;
  }

  /** Makes the next frame start from SPIR-V again. */
  public void unload() {
    session.unload();
  }

  @Override
  public byte[] output() {
    return session.buffer(workload.output()).toBytes();
  }

  @Override
  public String description() {
    return session.timing().orElseThrow().tier();
  }
}
