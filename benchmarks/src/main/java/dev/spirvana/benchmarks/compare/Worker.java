package dev.spirvana.benchmarks.compare;

import com.sun.management.ThreadMXBean;
import dev.spirvana.EngineKind;
import dev.spirvana.Options;
import dev.spirvana.benchmarks.vulkan.DriverPlayer;
import dev.spirvana.benchmarks.workload.CoreJob;
import dev.spirvana.benchmarks.workload.EnginePlayer;
import dev.spirvana.benchmarks.workload.Player;
import dev.spirvana.benchmarks.workload.Workload;
import dev.spirvana.device.Device;
import dev.spirvana.error.SpirvanaException;
import dev.spirvana.error.UnsupportedFeatureException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.DoubleStream;

/** The process that makes one measurement. It talks through files in a folder of its own. */
public final class Worker {
  static final String REQUEST = "request";
  static final String TRIAL = "trial";

  /** The exit status for a workload that needs something that the contender lacks. */
  static final int UNSUPPORTED = 3;

  private static final int FEWEST_FRAMES = 3;
  private static final int IDLE_MILLIS = 200;
  private static final int MOST_IDLE_WAITS = 25;

  private Worker() {}

  /** Takes the folder. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = Path.of(args[0]);
    try {
      write(folder.resolve(TRIAL), measure(read(folder.resolve(REQUEST), Request.class)));
      System.exit(0);
    } catch (SpirvanaException | UnsatisfiedLinkError e) {
      System.err.println(e.getMessage());
      System.exit(e instanceof UnsupportedFeatureException ? UNSUPPORTED : 2);
    }
  }

  static void write(Path file, Serializable value) throws IOException {
    try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
      out.writeObject(value);
    }
  }

  static <T> T read(Path file, Class<T> type) throws IOException {
    try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file))) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }

  private static Trial measure(Request request) throws InterruptedException {
    Player player = start(request);
    DoubleStream.Builder frames = DoubleStream.builder().add(player.frame());
    byte[] first = player.output();
    if (request.seconds() == 0) {
      return new Trial(player.description(), Timings.of(frames.build().toArray()), 0, first, first);
    }
    long start = System.nanoTime();
    for (int count = 1; count < FEWEST_FRAMES || secondsSince(start) < request.seconds(); count++) {
      frames.add(player.frame());
    }
    long allocated = allocation(player);
    return new Trial(
        player.description(),
        Timings.of(frames.build().toArray()),
        allocated,
        first,
        player.output());
  }

  private static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }

  private static Player start(Request request) throws InterruptedException {
    Workload workload = Workload.load(Path.of(request.script()));
    if (request.size() > 0) {
      workload.resize(request.size());
    }
    if (!(request.contender() instanceof Contender.Engine engine)) {
      return new DriverPlayer(workload);
    }
    Device device = new Device(engine.kind().create(), request.threads());
    warmUp(device, request.warmUp());
    // Making the data is not measured, so it need not wait for a slow engine.
    Player player =
        new EnginePlayer(
            workload,
            engine.kind() == EngineKind.AUTO ? device : Options.DEFAULTS.device(),
            device);
    if (request.warmUp() > 0) {
      awaitIdle();
    }
    return player;
  }

  /** Loads and runs shaders that no workload has. */
  private static void warmUp(Device device, double seconds) {
    long start = System.nanoTime();
    while (secondsSince(start) < seconds) {
      for (CoreJob job : CoreJob.values()) {
        job.prepare(device).run();
      }
    }
  }

  /** Lets the JVM finish compiling what ran before. */
  private static void awaitIdle() throws InterruptedException {
    long before = cpuMillis();
    for (int i = 0; i < MOST_IDLE_WAITS; i++) {
      Thread.sleep(IDLE_MILLIS);
      long now = cpuMillis();
      if (now - before < IDLE_MILLIS / 10) {
        return;
      }
      before = now;
    }
  }

  private static long cpuMillis() {
    return ProcessHandle.current()
        .info()
        .totalCpuDuration()
        .map(time -> time.toMillis())
        .orElse(0L);
  }

  /** The median of a few frames, without what the counting itself allocates. */
  private static long allocation(Player player) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    double[] bytes = new double[FEWEST_FRAMES];
    for (int i = 0; i < bytes.length; i++) {
      long earlier = allocated(threads);
      long before = allocated(threads);
      player.frame();
      bytes[i] = (double) (allocated(threads) - before - (before - earlier));
    }
    return Math.max(0, Math.round(Timings.median(bytes, 0, bytes.length)));
  }

  private static long allocated(ThreadMXBean threads) {
    long sum = 0;
    for (long bytes : threads.getThreadAllocatedBytes(threads.getAllThreadIds())) {
      sum += bytes;
    }
    return sum;
  }
}
