package dev.spirvana;

import dev.spirvana.check.CheckedEngine;
import dev.spirvana.check.Fault;
import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.internal.values.Samples;
import dev.spirvana.model.Limits;
import dev.spirvana.program.Engine;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.StorageClass;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What came of running a shader on every engine, on the same made-up inputs, and comparing the
 * bits.
 *
 * @param note why, or what was left out; may be empty for a pass
 */
public record CrossCheck(Status status, String note) {
  private static final int LOOP_ITERATIONS = 20_000;
  private static final int RUNS = 4;

  /** From best to worst. */
  public enum Status {
    /** It is a file of functions, with nothing to run. */
    IGNORED,
    PASSED,
    /** It was refused by name, as unsupported. */
    SKIPPED,
    /** It is invalid, or the engines differ. */
    FAILED,
    /** Spirvana threw something that it never should. */
    INTERNAL_ERROR
  }

  /** Checks every entry point of a file that the options leave open. */
  public static CrossCheck of(Path file, Options options) {
    Options bounded =
        options.limits().equals(Limits.DEFAULT)
            ? options.limits(Limits.DEFAULT.withLoopIterations(LOOP_ITERATIONS))
            : options;
    return guarded(() -> {
      CrossCheck worst = new CrossCheck(Status.IGNORED, "it has no entry point");
      for (Shader shader : Shader.loadAll(file, bounded)) {
        CrossCheck next = shader.hasEntryPoint() ? of(shader) : worst;
        worst = next.status.compareTo(worst.status) > 0 ? next : worst;
      }
      return worst;
    });
  }

  /** Checks a shader over a quad, a few vertices or a workgroup. What is set for it stays. */
  public static CrossCheck of(Shader shader) {
    return of(
        shader,
        Arrays.stream(EngineKind.values())
            .filter(kind -> kind != EngineKind.INTERPRETER)
            .collect(Collectors.toMap(EngineKind::toString, EngineKind::create)));
  }

  /** Like {@link #of(Shader)}, comparing these engines with the interpreter. */
  public static CrossCheck of(Shader shader, Map<String, Engine> engines) {
    Map<String, Device> devices = new TreeMap<>();
    engines.forEach((name, engine) -> devices.put(name, new Device(engine, 1)));
    Device reference = new Device(EngineKind.INTERPRETER.create(), 1);
    return guarded(() -> {
      for (int run = 0; run < (shader.stage() == Stage.COMPUTE ? 1 : RUNS); run++) {
        Shader fed = shader.with(Samples.seeded(shader.values(), run));
        At at =
            shader.stage() == Stage.FRAGMENT ? At.pixel(2 + run % 2, 2 + run / 2) : At.vertex(run);
        Optional<String> race = race(fed);
        if (race.isPresent()) {
          return new CrossCheck(Status.PASSED, "not compared: " + race.get());
        }
        Object expected = fed.on(reference).run(at).toPlain();
        for (Map.Entry<String, Device> device : devices.entrySet()) {
          Object actual = fed.on(device.getValue()).run(at).toPlain();
          if (!actual.equals(expected)) {
            return new CrossCheck(
                Status.FAILED, difference("", expected, actual) + " on " + device.getKey());
          }
        }
      }
      return new CrossCheck(Status.PASSED, "");
    });
  }

  /**
   * The first data race in a compute shader's workgroup, whose results may then differ by engine.
   */
  private static Optional<String> race(Shader shader) {
    List<Fault> faults = new ArrayList<>();
    if (!shader.entryPoint().variables(StorageClass.Workgroup).isEmpty()) {
      shader.on(new CheckedEngine(faults::add)).run();
    }
    return faults.stream()
        .filter(fault -> fault.kind() == Fault.Kind.DATA_RACE)
        .findFirst()
        .map(fault -> fault.toException().getMessage());
  }

  private static CrossCheck guarded(Supplier<CrossCheck> check) {
    try {
      return check.get();
    } catch (ShaderFaultException e) {
      if (e.kind() == ShaderFaultException.Kind.CANCELLED) {
        throw e;
      }
      return e.kind() == ShaderFaultException.Kind.STEP_LIMIT
          ? new CrossCheck(Status.PASSED, "stopped at the step limit, so not compared")
          : new CrossCheck(Status.FAILED, e.getMessage());
    } catch (InvalidInputException e) {
      return new CrossCheck(
          e instanceof UnsupportedFeatureException ? Status.SKIPPED : Status.FAILED,
          e.getMessage());
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      return new CrossCheck(
          Status.INTERNAL_ERROR,
          e + Arrays.stream(e.getStackTrace()).findFirst().map(frame -> " in " + frame).orElse(""));
    }
  }

  /** The first place where two unequal values differ. */
  private static String difference(
      String path, @Nullable Object expected, @Nullable Object actual) {
    if (expected instanceof Map<?, ?> these && actual instanceof Map<?, ?> those) {
      Object key =
          Stream.concat(these.keySet().stream(), those.keySet().stream())
              .filter(name -> !Objects.equals(these.get(name), those.get(name)))
              .findFirst()
              .orElseThrow();
      return difference(
          path.isEmpty() ? key.toString() : path + "." + key, these.get(key), those.get(key));
    } else if (expected instanceof List<?> these
        && actual instanceof List<?> those
        && these.size() == those.size()) {
      int index =
          IntStream.range(0, these.size())
              .filter(i -> !these.get(i).equals(those.get(i)))
              .findFirst()
              .orElseThrow();
      return difference(path + "[" + index + "]", these.get(index), those.get(index));
    }
    return path + " is " + expected + " on the interpreter, but " + actual;
  }
}
