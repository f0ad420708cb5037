package dev.spirvana.conformance.random;

import dev.spirvana.device.Device;
import dev.spirvana.device.Dispatch;
import dev.spirvana.interpreter.Interpreter;
import dev.spirvana.jit.Jit;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Engine;
import dev.spirvana.resource.Buffer;
import dev.spirvana.semantics.Loader;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.SpirvReader;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** Runs a {@link RandomShader} on every engine, and compares the bits with the interpreter's. */
public final class RandomCheck {
  /** Generated code that the JVM has not compiled yet is slow, so it gets few invocations. */
  private static final int FEW_INVOCATIONS = 72;

  /** In a long run, one shader in so many runs until the JVM has compiled its kernels. */
  private static final int HEATED_ONE_IN = 200;

  private static final Duration HEATING = Duration.ofSeconds(5);

  private final EntryPoint entry;
  private final Bindings bindings = new Bindings();
  private final List<Buffer> buffers =
      List.of(
          new Buffer(4 * RandomShader.INPUT_WORDS),
          new Buffer(4 * Accesses.CELLS * RandomShader.MOST_INVOCATIONS),
          new Buffer(4L * Accesses.COUNTERS),
          new Buffer(RandomShader.MOST_INVOCATIONS));

  /** Takes a random shader, or what an optimiser has made of one. The seed decides its input. */
  public RandomCheck(Binary shader, long seed) {
    entry = Loader.load("seed " + seed, shader).entryPoints().get(0);
    SplittableRandom random = new SplittableRandom(seed);
    Arrays.setAll(buffers.get(0).words(), i -> random.nextInt() >> random.nextInt(32));
    for (Variable variable : entry.variables()) {
      if (variable.isResource()) {
        Buffer buffer = buffers.get(variable.decorations().get(Decoration.Binding, 0));
        bindings.bind(variable, List.of(buffer.whole()));
      }
    }
  }

  public static RandomCheck of(long seed) {
    return new RandomCheck(SpirvReader.assemble(RandomShader.assembly(seed), "seed " + seed), seed);
  }

  /**
   * The first difference, if any.
   *
   * @param heating how long the tiered engine repeats a large dispatch while it changes tier
   */
  public Optional<String> difference(Duration heating) {
    int few = FEW_INVOCATIONS / entry.workgroupSize()[0] + 1;
    int many = RandomShader.MOST_INVOCATIONS / entry.workgroupSize()[0] - 1;
    Dispatch reference = dispatch(new Interpreter(), 1);
    Dispatch tiered = dispatch(Jit.tiered(), 2);
    int[] ofFew = run(reference, few);
    Optional<String> found =
        compare(ofFew, dispatch(Jit.eagerScalar(), 1), few)
            .or(() -> compare(ofFew, dispatch(Jit.eager(), 1), few))
            .or(() -> compare(ofFew, tiered, few));
    int[] ofMany = run(reference, many);
    long start = System.nanoTime();
    do {
      found = found.or(() -> compare(ofMany, tiered, many));
    } while (found.isEmpty() && System.nanoTime() - start < heating.toNanos());
    return found;
  }

  private Dispatch dispatch(Engine engine, int threads) {
    return new Dispatch(new Device(engine, threads), entry, bindings, message -> {});
  }

  private int[] run(Dispatch dispatch, int groups) {
    List<Buffer> written = buffers.subList(1, buffers.size());
    written.forEach(buffer -> Arrays.fill(buffer.words(), 0));
    dispatch.run(groups, 1, 1);
    return written.stream().flatMapToInt(buffer -> Arrays.stream(buffer.words())).toArray();
  }

  private Optional<String> compare(int[] expected, Dispatch dispatch, int groups) {
    int[] actual = run(dispatch, groups);
    int at = Arrays.mismatch(expected, actual);
    return at < 0
        ? Optional.empty()
        : Optional.of(
            "over %d workgroups, word %d is %#x on the interpreter but %#x on %s"
                .formatted(groups, at, expected[at], actual[at], dispatch.executable().tier()));
  }

  /**
   * With a seed, prints its shader. With a seed and a number of seconds, checks shaders from that
   * seed on for so long, and exits with 1 if any failed.
   */
  public static void main(String[] args) {
    if (args.length < 1 || args.length > 2 || !String.join("", args).matches("\\d{1,18}")) {
      System.err.println("usage: RandomCheck SEED [SECONDS]");
      System.exit(2);
    }
    long first = Long.parseLong(args[0]);
    if (args.length == 1) {
      System.out.print(RandomShader.assembly(first));
      return;
    }
    long end = System.nanoTime() + Duration.ofSeconds(Long.parseLong(args[1])).toNanos();
    long seed = first;
    int failed = 0;
    for (; System.nanoTime() - end < 0; seed++) {
      Optional<String> failure = failure(seed);
      if (failure.isPresent()) {
        System.out.println("seed " + seed + ": " + failure.get());
        failed++;
      }
    }
    System.out.println((seed - first - failed) + " passed, " + failed + " failed");
    System.exit(failed == 0 ? 0 : 1);
  }

  private static Optional<String> failure(long seed) {
    try {
      return of(seed).difference((seed + 1) % HEATED_ONE_IN == 0 ? HEATING : Duration.ZERO);
    } catch (RuntimeException | AssertionError | LinkageError e) {
      return Optional.of(e + (e.getCause() == null ? "" : ": " + e.getCause()));
    }
  }
}
