package dev.spirvana.benchmarks.jmh;

import dev.spirvana.EngineKind;
import dev.spirvana.benchmarks.workload.CoreJob;
import dev.spirvana.device.Device;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A steady frame of each core job, on each engine. */
public class CoreBenchmark extends Defaults {
  @Param public CoreJob job = CoreJob.IMAGE_SUM;
  @Param public EngineKind engine = EngineKind.AUTO;

  @Param("1")
  public int threads;

  private Runnable frame;

  @Setup
  @Initializer
  public void prepare() {
    frame = job.prepare(new Device(engine.create(), threads));
  }

  @Benchmark
  public void frame() {
    frame.run();
  }
}
