package dev.spirvana.benchmarks.jmh;

import dev.spirvana.Options;
import dev.spirvana.Shader;
import dev.spirvana.benchmarks.workload.CoreJob;
import dev.spirvana.benchmarks.workload.EnginePlayer;
import dev.spirvana.benchmarks.workload.Workload;
import dev.spirvana.check.CheckedEngine;
import dev.spirvana.device.Device;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * From SPIR-V bytes to a 64x64 picture, as in a unit test. Each operation loads and prepares the
 * same bytes anew. A script's data is made once; a lone shader gets placeholder inputs.
 */
public class NewShaderBenchmark extends Defaults {
  private static final int SIZE = 64;
  private static final String BUILT_IN = "built-in";

  @Param(BUILT_IN)
  public String file = BUILT_IN;

  @Param({"false", "true"})
  public boolean checked;

  private Supplier<Object> job;

  @Setup
  @Initializer
  public void prepare() {
    Device fast = Options.DEFAULTS.device();
    Device device = checked ? new Device(new CheckedEngine(), fast.threads()) : fast;
    if (file.toLowerCase(Locale.ROOT).endsWith(".amber")) {
      Workload workload = Workload.load(Path.of(file));
      workload.resize(SIZE);
      EnginePlayer player = new EnginePlayer(workload, fast, device);
      job =
          () -> {
            player.unload();
            return player.frame();
          };
    } else {
      byte[] spirv =
          file.equals(BUILT_IN)
              ? CoreJob.spirv("calls.frag")
              : CoreJob.spirv(Shader.load(Path.of(file)));
      job = () -> Shader.of("new.spv", spirv).on(device).withPlaceholders().render(SIZE, SIZE);
    }
  }

  @Benchmark
  public Object firstPicture() {
    return job.get();
  }
}
