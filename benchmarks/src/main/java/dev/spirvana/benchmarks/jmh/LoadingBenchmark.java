package dev.spirvana.benchmarks.jmh;

import dev.spirvana.EngineKind;
import dev.spirvana.Picture;
import dev.spirvana.Shader;
import dev.spirvana.benchmarks.workload.CoreJob;
import dev.spirvana.device.Device;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The steps from a shader's text to something that runs. */
public class LoadingBenchmark extends Defaults {
  private static final String FILE = "calls.frag";

  private final byte[] source = CoreJob.source(FILE);
  private final byte[] spirv = CoreJob.spirv(FILE);

  /** An engine that has not seen the module, though it has seen its twins. */
  @State(Scope.Thread)
  public static class Target {
    @Param public EngineKind engine = EngineKind.AUTO;

    private Device device;

    @Setup
    @Initializer
    public void open() {
      device = new Device(engine.create(), 1);
    }
  }

  @Benchmark
  public Shader fromGlsl() {
    return Shader.of(FILE, source);
  }

  @Benchmark
  public Shader fromSpirv() {
    return Shader.of(FILE + ".spv", spirv);
  }

  /** Some engines compile on first use, so this draws one pixel. */
  @Benchmark
  public Picture toFirstPixel(Target target) {
    return fromSpirv().on(target.device).render(1, 1);
  }
}
