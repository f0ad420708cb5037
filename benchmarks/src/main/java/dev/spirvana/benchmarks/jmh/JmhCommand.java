package dev.spirvana.benchmarks.jmh;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The command {@code jmh}. */
@Command(
    name = "jmh",
    description = {
      "Runs JMH benchmarks.",
      "",
      "  CoreBenchmark       a 128x128 frame of each -p job= on each -p engine=",
      "  LoadingBenchmark    GLSL to SPIR-V; SPIR-V to a module, and to a pipeline",
      "  NewShaderBenchmark  SPIR-V bytes to a 64x64 picture, for -p checked= and",
      "                      -p file= (any AmberScript workloads or fragment shaders)",
      "  CallBenchmark       a small function through fast(), and in Java",
      ""
    },
    footer = {
      "",
      "  benchmarks/run jmh Core -p job=SAMPLING -p engine=AUTO -prof gc",
      "  benchmarks/run jmh NewShader -p file=a.amber,b.frag",
      "",
      "'compare --size 64 --seconds 0' times the drivers on NewShaderBenchmark's job."
    })
public final class JmhCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "ARGUMENT",
      description = "JMH's own patterns and options; -l lists the benchmarks.")
  private List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    org.openjdk.jmh.Main.main(arguments.toArray(String[]::new));
    return 0;
  }
}
