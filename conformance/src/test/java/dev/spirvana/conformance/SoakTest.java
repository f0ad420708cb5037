package dev.spirvana.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.EngineKind;
import dev.spirvana.Options;
import dev.spirvana.Shader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.function.Predicate;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Distinct shaders in one JVM leave memory flat. Run with {@code -Dspirvana.soak=10000}. */
@EnabledIfSystemProperty(named = "spirvana.soak", matches = "\\d+")
class SoakTest {
  private static final int SHADERS = Integer.getInteger("spirvana.soak", 0);
  private static final int SAMPLES = 10;
  private static final int STEPS = 8;
  private static final String[] OPERATIONS = {"IAdd", "IMul", "BitwiseXor", "ISub"};

  /** Enough work for the default engine to leave the interpreter. */
  private static final int COMPILED_GROUPS = 512;

  private static final String SHADER =
      """
      OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main" %index
      OpExecutionMode %main LocalSize 32 1 1
      OpName %data "data"
      OpMemberName %Data 0 "words"
      OpDecorate %index BuiltIn LocalInvocationIndex
      OpDecorate %words ArrayStride 4
      OpDecorate %Data BufferBlock
      OpMemberDecorate %Data 0 Offset 0
      OpDecorate %data DescriptorSet 0
      OpDecorate %data Binding 0
      %void = OpTypeVoid
      %action = OpTypeFunction %void
      %uint = OpTypeInt 32 0
      %zero = OpConstant %uint 0
      %size = OpConstant %uint 32
      %seed = OpConstant %uint SEED
      %words = OpTypeArray %uint %size
      %Data = OpTypeStruct %words
      %Uniform_Data = OpTypePointer Uniform %Data
      %Uniform_uint = OpTypePointer Uniform %uint
      %Input_uint = OpTypePointer Input %uint
      %data = OpVariable %Uniform_Data Uniform
      %index = OpVariable %Input_uint Input
      %main = OpFunction %void None %action
      %start = OpLabel
      %lane = OpLoad %uint %index
      %v0 = OpIAdd %uint %lane %seed
      BODY
      %word = OpAccessChain %Uniform_uint %data %zero %lane
      OpStore %word %v8
      OpReturn
      OpFunctionEnd
      """;

  /** Kibibytes in use after a collection. */
  private record Usage(long heap, long metaspace, long code) {
    static Usage now() {
      System.gc();
      return new Usage(
          used(pool -> pool.getType() == MemoryType.HEAP),
          used(pool -> pool.getName().equals("Metaspace")),
          used(pool -> pool.getName().startsWith("Code")));
    }

    private static long used(Predicate<MemoryPoolMXBean> chosen) {
      return ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(chosen)
          .mapToLong(pool -> pool.getUsage().getUsed() / 1024)
          .sum();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"JIT", "AUTO"})
  void memoryStaysFlatOnceTheCachesAreFull(String name) {
    EngineKind engine = EngineKind.valueOf(name);
    Usage[] usages = new Usage[SAMPLES];
    int seed = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
      for (; seed < (sample + 1) * SHADERS / SAMPLES; seed++) {
        run(seed, engine);
      }
      usages[sample] = Usage.now();
      System.out.println(name + " after " + seed + " shaders, in KiB: " + usages[sample]);
    }
    Usage full = usages[SAMPLES / 2 - 1];
    Usage last = usages[SAMPLES - 1];
    assertThat(last.heap() - full.heap()).as("heap").isLessThan(2048);
    assertThat(last.metaspace() - full.metaspace()).as("metaspace").isLessThan(1024);
    // The JVM is still compiling Spirvana itself.
    assertThat(last.code() - full.code()).as("code cache").isLessThan(8192);
  }

  /** The seed's digits choose the operations, so that no two shaders can share a kernel. */
  private static void run(int seed, EngineKind engine) {
    StringBuilder body = new StringBuilder();
    for (int step = 0; step < STEPS; step++) {
      String operation = OPERATIONS[(seed >> (2 * step)) & 3];
      body.append("%%v%d = Op%s %%uint %%v%d %%lane\n".formatted(step + 1, operation, step));
    }
    String text = SHADER.replace("SEED", "" + seed).replace("BODY", body);
    Shader.of("soak.spvasm", text, Options.DEFAULTS.engine(engine))
        .withPlaceholders()
        .dispatch(engine == EngineKind.AUTO ? COMPILED_GROUPS : 1);
  }
}
