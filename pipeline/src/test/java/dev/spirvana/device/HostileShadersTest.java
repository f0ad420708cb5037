package dev.spirvana.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.interpreter.Interpreter;
import dev.spirvana.jit.Jit;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Limits;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Engine;
import dev.spirvana.resource.Buffer;
import dev.spirvana.semantics.Loader;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.Source;
import dev.spirvana.source.SourceCompiler;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.SpirvReader;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A bad shader costs one clear exception, and leaves the library usable. */
class HostileShadersTest {
  private static final String WAITS_FOR_A_FLAG =
      """
      void main() {
        debugPrintfEXT("started");
        uint x = gl_GlobalInvocationID.x;
        while (words[0] == 0) {
          x = x * 3 + 1;
        }
        words[1 + gl_GlobalInvocationID.x] = x;
      }
      """;

  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @MethodSource("engines")
  @interface OnEveryEngine {}

  static Stream<Named<Engine>> engines() {
    return Stream.of(
        Named.of("interpreter", new Interpreter()),
        Named.of("scalar kernels", Jit.eagerScalar()),
        Named.of("vector kernels", Jit.eager()),
        Named.of("tiered", Jit.tiered()));
  }

  /** The code starts on line 5. */
  private static EntryPoint compile(int invocations, String code, Limits limits) {
    String text =
        """
        #version 450
        #extension GL_EXT_debug_printf : require
        layout(local_size_x = %d) in;
        layout(binding = 0) buffer Data { uint words[]; };
        """
                .formatted(invocations)
            + code;
    int[] words =
        SourceCompiler.installed()
            .compile(new Source("bad.comp", text), CompileOptions.DEFAULTS)
            .words();
    return Loader.load("bad.comp", Binary.of(words), Map.of(), limits).entryPoints().get(0);
  }

  private static EntryPoint assemble(String body, String functions) {
    String text =
        """
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main"
        %void = OpTypeVoid
        %action = OpTypeFunction %void
        %bool = OpTypeBool
        %true = OpConstantTrue %bool
        %main = OpFunction %void None %action
        %start = OpLabel
        """
            + body
            + "\nOpReturn\nOpFunctionEnd\n"
            + functions;
    return Loader.load("bad.spvasm", SpirvReader.assemble(text, "bad.spvasm")).entryPoints().get(0);
  }

  private static Dispatch dispatch(
      Device device, EntryPoint entry, Buffer data, Consumer<String> messages) {
    Bindings bindings = new Bindings();
    entry.variables().stream()
        .filter(Variable::isResource)
        .forEach(v -> bindings.bind(v, List.of(data.whole())));
    return new Dispatch(device, entry, bindings, messages);
  }

  private static int[] run(Device device, EntryPoint entry, int groups, int words) {
    Buffer data = new Buffer(4L * words);
    dispatch(device, entry, data, message -> {}).run(groups, 1, 1);
    return data.words();
  }

  @OnEveryEngine
  void endlessLoopIsStoppedAtItsLine(Engine engine) {
    EntryPoint entry = compile(4, WAITS_FOR_A_FLAG, Limits.DEFAULT.withLoopIterations(5000));
    assertThatThrownBy(() -> run(new Device(engine, 2), entry, 1, 8))
        .isInstanceOf(ShaderFaultException.class)
        .hasMessageStartingWith("bad.comp:8: stopped in this loop at the limit of 5000 iterations");
  }

  @OnEveryEngine
  void limitCountsTheSameIterations(Engine engine) {
    String code =
        """
        void main() {
          uint x = gl_GlobalInvocationID.x;
          for (uint i = 0; i < gl_GlobalInvocationID.x + 7; i++) for (int k = 0; k < 4; k++) x *= 3;
          words[gl_GlobalInvocationID.x] = x;
        }
        """;
    Device device = new Device(engine, 1);
    assertThat(run(device, compile(4, code, Limits.DEFAULT.withLoopIterations(50)), 1, 4))
        .endsWith(3 * (int) BigInteger.valueOf(3).pow(40).longValue());
    assertThatThrownBy(
            () -> run(device, compile(4, code, Limits.DEFAULT.withLoopIterations(49)), 1, 4))
        .isInstanceOf(ShaderFaultException.class);
  }

  @OnEveryEngine
  void interruptionCancelsAndLeavesTheDeviceUsable(Engine engine) {
    EntryPoint entry =
        compile(256, WAITS_FOR_A_FLAG, Limits.DEFAULT.withLoopIterations(Long.MAX_VALUE));
    Device device = new Device(engine, 3);
    Buffer data = new Buffer(4 * 2049);
    Thread caller = Thread.currentThread();
    assertThatThrownBy(
            () -> dispatch(device, entry, data, started -> caller.interrupt()).run(8, 1, 1))
        .isInstanceOfSatisfying(
            ShaderFaultException.class,
            e -> assertThat(e.kind()).isEqualTo(ShaderFaultException.Kind.CANCELLED));
    assertThat(Thread.interrupted()).as("the interrupt is kept").isTrue();
    data.words()[0] = 1;
    dispatch(device, entry, data, started -> {}).run(8, 1, 1);
    assertThat(data.words()).endsWith(IntStream.range(0, 2048).toArray());
  }

  @OnEveryEngine
  void eightThreadsSharingAShaderGetTheSameBits(Engine engine) throws Exception {
    String code =
        """
        shared float tile[64];
        void main() {
          float history[50];
          for (uint i = 0; i < gl_GlobalInvocationID.x % 7; i++) history[i] = sin(i + gl_GlobalInvocationID.x);
          tile[gl_LocalInvocationIndex] = history[gl_WorkGroupID.x % 5];
          barrier();
          words[gl_GlobalInvocationID.x] = floatBitsToUint(tile[63 - gl_LocalInvocationIndex]);
        }
        """;
    EntryPoint entry = compile(64, code, Limits.DEFAULT);
    int[] expected = run(new Device(new Interpreter(), 1), entry, 16, 1024);
    Device device = new Device(engine, 2);
    Callable<int[]> job = () -> run(device, entry, 16, 1024);
    ExecutorService pool = Executors.newFixedThreadPool(8);
    try {
      for (Future<int[]> result : pool.invokeAll(Collections.nCopies(48, job))) {
        assertThat(result.get()).isEqualTo(expected);
      }
    } finally {
      pool.shutdown();
    }
  }

  private static String withArrayOf(int length) {
    return "void main() { uint all[%d]; all[gl_LocalInvocationIndex] = 7; words[gl_LocalInvocationIndex] = all[words[1024] + 5]; }"
        .formatted(length);
  }

  @OnEveryEngine
  void largestWorkgroupMayUseItsShareOfTheVariableLimit(Engine engine) {
    int[] words =
        run(new Device(engine, 1), compile(1024, withArrayOf(16_000), Limits.DEFAULT), 1, 1025);
    assertThat(words).startsWith(0, 0, 0, 0, 0, 7, 0);
  }

  /** Each statement makes about 100 words of results, which take a kibibyte each. */
  @Test
  void interpreterSharesTheRegistersOfAVeryLongShader() {
    String code =
        "void main() { uint id = gl_LocalInvocationIndex; mat4 m = mat4(id), one = mat4(1);"
            + repeat(2000, "m = transpose(transpose(m * one)) * one;")
            + "if (id > 0) m += one; words[id] = uint(m[3][3]); }";
    assertThat(run(new Device(new Interpreter(), 1), compile(256, code, Limits.DEFAULT), 1, 256))
        .startsWith(0, 2, 3, 4);
  }

  @Test
  void hugePrivateArraysAreRefused() {
    assertThatThrownBy(() -> compile(1, withArrayOf(1 << 30), Limits.DEFAULT))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("uint[1073741824] 'all'", "limit of 65536 words");
    assertThatThrownBy(() -> compile(1024, withArrayOf(65_000), Limits.DEFAULT))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("limit of 16384 words in a workgroup of 1024");
  }

  @Test
  void hugeIdBoundIsRefused() {
    int[] words = assemble("", "").module().binary().words();
    words[3] = 1 << 31;
    assertThatThrownBy(() -> Binary.of(words))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("2147483648");
  }

  @Test
  void tenThousandNestedBlocksAreRefused() {
    String opening =
        repeat(
            10_000,
            "OpSelectionMerge %end# None\nOpBranchConditional %true %in# %end#\n%in# = OpLabel\n");
    String closing =
        IntStream.range(0, 10_000)
            .mapToObj(i -> "OpBranch %end#\n%end# = OpLabel\n".replace("#", "" + (9999 - i)))
            .collect(Collectors.joining());
    assertThatThrownBy(() -> assemble(opening + closing, ""))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("OpSelectionMerge at line", "nest deeper than the limit of 255");
  }

  @OnEveryEngine
  void deeplyNestedLoopsRun(Engine engine) {
    String code =
        "void main() {" + repeat(24, "for (uint i# = 0; i# <= words[1]; i#++)") + "words[0]++; }";
    assertThat(run(new Device(engine, 1), compile(1, code, Limits.DEFAULT), 1, 2))
        .containsExactly(1, 0);
  }

  @Test
  void callTreeThatDoublesFortyTimesIsRefused() {
    String function =
        "%f# = OpFunction %void None %action\n%l# = OpLabel\n%a# = OpFunctionCall %void %f@\n%b# = OpFunctionCall %void %f@\nOpReturn\nOpFunctionEnd\n";
    String leaf = "%f40 = OpFunction %void None %action\n%l40 = OpLabel\nOpReturn\nOpFunctionEnd";
    assertThatThrownBy(() -> assemble("%c = OpFunctionCall %void %f0", repeat(40, function) + leaf))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("with its calls inlined, 'main' is past the limit");
  }

  /** In each copy, {@code #} is its number and {@code @} the next one's. */
  private static String repeat(int count, String text) {
    return IntStream.range(0, count)
        .mapToObj(i -> text.replace("#", "" + i).replace("@", "" + (i + 1)))
        .collect(Collectors.joining());
  }
}
