package dev.spirvana.benchmarks.jmh;

import dev.spirvana.EngineKind;
import dev.spirvana.FastCall;
import dev.spirvana.Options;
import dev.spirvana.Shader;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A repeated call of a small function, in a shader and in Java. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class CallBenchmark extends Defaults {
  private static final String SOURCE =
      """
      #version 450
      float attenuate(float distance, float radius) {
        float ratio = distance / radius;
        float window = max(1.0 - ratio * ratio, 0.0);
        return window * window / (1.0 + distance * distance);
      }
      void main() {}
      """;

  // Not final, so that the JVM cannot fold them.
  public float distance = 2;
  public float radius = 5;

  /** The function on one engine. */
  @State(Scope.Thread)
  public static class Compiled {
    @Param public EngineKind engine = EngineKind.AUTO;

    private FastCall call;

    @Setup
    @Initializer
    public void compile() {
      call =
          Shader.of("light.frag", SOURCE, Options.DEFAULTS.engine(engine))
              .function("attenuate")
              .fast();
    }
  }

  @Benchmark
  public float shader(Compiled compiled) {
    return compiled.call.apply(distance, radius);
  }

  @Benchmark
  public float java() {
    float ratio = distance / radius;
    float window = Math.max(1 - ratio * ratio, 0);
    return window * window / (1 + distance * distance);
  }
}
