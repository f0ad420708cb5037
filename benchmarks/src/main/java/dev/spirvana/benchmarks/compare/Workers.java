package dev.spirvana.benchmarks.compare;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts a {@link Worker} for each measurement, with the flags of this JVM. */
final class Workers {
  private static final Path LINUX_STATUS = Path.of("/proc/self/status");
  private static final String ALLOWED_CPUS = "Cpus_allowed:";

  private Workers() {}

  /** Throws {@link InvalidInputException}, with the worker's words, if it fails or refuses. */
  static Trial run(Request request) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("spirvana-compare");
    try {
      Worker.write(folder.resolve(Worker.REQUEST), request);
      ProcessBuilder builder =
          new ProcessBuilder(command(request, folder)).redirectErrorStream(true);
      if (request.contender() instanceof Contender.Driver driver) {
        choose(driver, request.threads(), builder.environment());
        // SwiftShader reads this from the working directory.
        Files.writeString(
            folder.resolve("SwiftShader.ini"),
            "[Processor]\nThreadCount=" + request.threads() + "\n");
        builder.directory(folder.toFile());
      }
      Process process = builder.start();
      String said =
          new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
              .replaceAll("(?m)^WARNING: Using incubator.*", "")
              .strip();
      int status = process.waitFor();
      if (status == Worker.UNSUPPORTED) {
        throw new UnsupportedFeatureException(said);
      } else if (status != 0) {
        throw new InvalidInputException("exit status " + status + ": " + said);
      }
      if (!said.isEmpty()) {
        System.err.println(said);
      }
      return Worker.read(folder.resolve(Worker.TRIAL), Trial.class);
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private static List<String> command(Request request, Path folder) throws IOException {
    List<String> command = new ArrayList<>(pinning(request.threads()));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    if (request.contender() instanceof Contender.Driver) {
      // Drivers compile on the caller's stack, and the JVM should leave the CPUs to them.
      command.addAll(
          List.of("-Xss16m", "-XX:TieredStopAtLevel=1", "-Dorg.lwjgl.system.stackSize=1024"));
    }
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> new File(entry).getAbsolutePath())
            .collect(Collectors.joining(File.pathSeparator));
    command.addAll(List.of("-cp", classPath, Worker.class.getName(), folder.toString()));
    return command;
  }

  /** On Linux, the words that keep a process to so many CPUs, as drivers have helper threads. */
  private static List<String> pinning(int cpus) throws IOException {
    if (cpus == Runtime.getRuntime().availableProcessors() || !Files.exists(LINUX_STATUS)) {
      return List.of();
    }
    String allowed =
        Files.readAllLines(LINUX_STATUS).stream()
            .filter(line -> line.startsWith(ALLOWED_CPUS))
            .findFirst()
            .orElseThrow();
    BigInteger mask =
        new BigInteger(allowed.substring(ALLOWED_CPUS.length()).replaceAll("[\\s,]", ""), 16);
    while (mask.bitCount() > cpus) {
      mask = mask.clearBit(mask.bitLength() - 1);
    }
    return List.of("taskset", mask.toString(16));
  }

  private static void choose(
      Contender.Driver driver, int threads, Map<String, String> environment) {
    environment.keySet().removeIf(name -> name.startsWith("VK_"));
    environment.putAll(
        Map.of(
            "VK_DRIVER_FILES",
            driver.manifest(),
            "VK_ICD_FILENAMES",
            driver.manifest(),
            "VK_LOADER_LAYERS_DISABLE",
            "~all~",
            "MESA_SHADER_CACHE_DISABLE",
            "true",
            "LP_NUM_THREADS",
            Integer.toString(threads)));
  }
}
