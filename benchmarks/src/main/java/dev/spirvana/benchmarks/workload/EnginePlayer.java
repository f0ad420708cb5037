package dev.spirvana.benchmarks.workload;

import dev.spirvana.conformance.internal.run.Session;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.device.Device;
import dev.spirvana.model.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a workload on one of Spirvana's engines. */
public final class EnginePlayer implements Player {
  private final Workload workload;
  private final Device device;
  private final Session session;
  private boolean started;
  private @Nullable Runnable submission;

  /** Runs the set-up on {@code setUpDevice}, and leaves the frames to {@code device}. */
  public EnginePlayer(Workload workload, Device setUpDevice, Device device) {
    this.workload = workload;
    this.device = device;
    this.session = new Session(workload.script(), device, Limits.DEFAULT, line -> {});
    workload.setUp().forEach(command -> session.execute(command, setUpDevice, null));
  }

  @Override
  public double frame() {
    workload.prelude().forEach(command -> session.execute(command, device, null));
    List<Command.Run> timed = workload.timed();
    if (started) {
      return millis(() -> submission().run());
    }
    started = true;
    // The first run also makes resources, which only the session can leave out of the time.
    session.execute(timed.get(0), device, null);
    return session.timing().orElseThrow().firstMillis()
        + millis(() -> session.submission(timed.subList(1, timed.size())).run());
  }

  private Runnable submission() {
    submission = submission != null ? submission : session.submission(workload.timed());
    return submission;
  }

  private static double millis(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  /** Makes the next frame start from SPIR-V again. */
  public void unload() {
    session.unload();
    submission = null;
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
