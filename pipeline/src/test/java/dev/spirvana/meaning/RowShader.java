package dev.spirvana.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.device.Device;
import dev.spirvana.device.Dispatch;
import dev.spirvana.interpreter.Interpreter;
import dev.spirvana.jit.Jit;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Engine;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.semantics.Loader;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.Source;
import dev.spirvana.source.SourceCompiler;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.SpirvReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A compute shader that maps rows of words to rows of words, one invocation to a row. It runs on
 * the interpreter and as generated code, which must agree.
 *
 * <p>Its GLSL reads word {@code k} of its row with {@code U(k)}, {@code I(k)} or {@code F(k)}, a
 * pair with {@code L(k)} or {@code D(k)}, and appends to its results with {@code put}.
 */
final class RowShader {
  static final int WORKGROUP = 64;

  private static final SourceCompiler COMPILER = SourceCompiler.installed();

  private static final String EXTENSIONS =
      Stream.of(
              "EXT_shader_explicit_arithmetic_types",
              "EXT_scalar_block_layout",
              "EXT_buffer_reference2",
              "EXT_debug_printf",
              "EXT_nonuniform_qualifier",
              "EXT_shader_image_load_formatted",
              "EXT_shader_atomic_float",
              "EXT_shader_atomic_int64",
              "EXT_shader_subgroup_extended_types_int64",
              "KHR_shader_subgroup_arithmetic",
              "KHR_shader_subgroup_ballot",
              "KHR_shader_subgroup_clustered",
              "KHR_shader_subgroup_quad",
              "KHR_shader_subgroup_shuffle",
              "KHR_shader_subgroup_shuffle_relative",
              "KHR_shader_subgroup_vote")
          .map(name -> "#extension GL_" + name + " : require\n")
          .collect(Collectors.joining());

  private static final String PRELUDE =
      """
      layout(local_size_x = 64) in;
      layout(binding = 0) readonly buffer Given { uint rows, width; uint words[]; } given;
      layout(binding = 1) writeonly buffer Results { uint words[]; } results;
      #define ROW gl_GlobalInvocationID.x
      #define U(k) given.words[ROW * given.width + (k)]
      #define I(k) int(U(k))
      #define F(k) uintBitsToFloat(U(k))
      #define L(k) pack64(uvec2(U(k), U(k + 1)))
      #define D(k) uint64BitsToDouble(L(k))
      #define V2(k) vec2(F(k), F(k + 1))
      #define V3(k) vec3(F(k), F(k + 1), F(k + 2))
      #define V4(k) vec4(V2(k), V2(k + 2))
      uint written = 0;
      void put(uint x) { results.words[written++ * given.rows + ROW] = x; }
      void put(int x) { put(uint(x)); }
      void put(bool x) { put(uint(x)); }
      void put(float x) { put(isnan(x) ? 0x7fc00000u : floatBitsToUint(x)); }
      void put(uint64_t x) { put(uint(x)); put(uint(x >> 32)); }
      void put(double x) { put(isnan(x) ? 0x7ff8000000000000ul : doubleBitsToUint64(x)); }
      void put(vec2 x) { put(x.x); put(x.y); }
      void put(vec3 x) { put(x.xy); put(x.z); }
      void put(vec4 x) { put(x.xy); put(x.zw); }
      """;

  private final EntryPoint entry;
  private final Bindings bindings = new Bindings();
  private final Map<String, Variable> variables = new HashMap<>();
  private final List<String> messages = new ArrayList<>();

  private RowShader(Binary binary) {
    entry = Loader.load("test", binary).entryPoints().get(0);
    entry.variables().forEach(variable -> variables.put(variable.key(), variable));
  }

  static RowShader of(String body) {
    return of("", body);
  }

  static RowShader of(String declarations, String body) {
    String main = "\nvoid main() { if (ROW < given.rows) {\n" + body + "\n} }\n";
    String text = "#version 460\n" + EXTENSIONS + PRELUDE + declarations + main;
    CompileOptions options = CompileOptions.DEFAULTS.withSpirvMinorVersion(5);
    return new RowShader(
        Binary.of(COMPILER.compile(new Source("test.comp", text), options).words()));
  }

  /**
   * For what GLSL cannot say. The code makes the integer {@code %result} out of the integers {@code
   * %a}, {@code %b} and {@code %c}, which as floats are {@code %x}, {@code %y} and {@code %z}.
   */
  static RowShader assemble(String modes, String code) {
    String text =
        """
        OpCapability Shader
        %glsl = OpExtInstImport "GLSL.std.450"
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main" %id
        OpExecutionMode %main LocalSize 64 1 1
        MODES
        OpName %given "given"
        OpName %results "results"
        OpDecorate %id BuiltIn GlobalInvocationId
        OpDecorate %words ArrayStride 4
        OpDecorate %Block Block
        OpMemberDecorate %Block 0 Offset 0
        %void = OpTypeVoid
        %action = OpTypeFunction %void
        %bool = OpTypeBool
        %uint = OpTypeInt 32 0
        %half = OpTypeFloat 16
        %float = OpTypeFloat 32
        %uvec3 = OpTypeVector %uint 3
        %words = OpTypeRuntimeArray %uint
        %Block = OpTypeStruct %words
        %toBlock = OpTypePointer StorageBuffer %Block
        %toWord = OpTypePointer StorageBuffer %uint
        %toId = OpTypePointer Input %uvec3
        %zero = OpConstant %uint 0
        %one = OpConstant %uint 1
        %two = OpConstant %uint 2
        %three = OpConstant %uint 3
        %id = OpVariable %toId Input
        %given = OpVariable %toBlock StorageBuffer
        %results = OpVariable %toBlock StorageBuffer
        %main = OpFunction %void None %action
        %start = OpLabel
        %ids = OpLoad %uvec3 %id
        %row = OpCompositeExtract %uint %ids 0
        %first = OpIMul %uint %row %three
        %atA = OpIAdd %uint %first %two
        %atB = OpIAdd %uint %atA %one
        %atC = OpIAdd %uint %atB %one
        %toA = OpAccessChain %toWord %given %zero %atA
        %toB = OpAccessChain %toWord %given %zero %atB
        %toC = OpAccessChain %toWord %given %zero %atC
        %a = OpLoad %uint %toA
        %b = OpLoad %uint %toB
        %c = OpLoad %uint %toC
        %x = OpBitcast %float %a
        %y = OpBitcast %float %b
        %z = OpBitcast %float %c
        CODE
        %toResult = OpAccessChain %toWord %results %zero %row
        OpStore %toResult %result
        OpReturn
        OpFunctionEnd
        """;
    return new RowShader(
        SpirvReader.assemble(text.replace("MODES", modes).replace("CODE", code), "test"));
  }

  RowShader bind(String name, Descriptor... descriptors) {
    bindings.bind(variables.get(name), List.of(descriptors));
    return this;
  }

  long addressOf(Buffer buffer) {
    return bindings.addressOf(buffer);
  }

  /** What the last run printed. */
  List<String> messages() {
    return messages;
  }

  /** Gives a row of so many words for each row given. */
  int[][] run(int[][] rows, int results) {
    int[] interpreted = run(new Interpreter(), rows, results);
    assertThat(Arrays.mismatch(run(Jit.eagerScalar(), rows, results), interpreted))
        .as("the first word on which the engines differ")
        .isNegative();
    int[][] table = new int[rows.length][results];
    for (int i = 0; i < interpreted.length; i++) {
      table[i % rows.length][i / rows.length] = interpreted[i];
    }
    return table;
  }

  /** Runs one invocation. */
  int[] runOnce(int results, int... row) {
    return run(new int[][] {row}, results)[0];
  }

  private int[] run(Engine engine, int[][] rows, int results) {
    int width = rows[0].length;
    Buffer given = new Buffer(4L * (2 + (long) rows.length * width));
    given.words()[0] = rows.length;
    given.words()[1] = width;
    for (int row = 0; row < rows.length; row++) {
      System.arraycopy(rows[row], 0, given.words(), 2 + row * width, width);
    }
    Buffer out = new Buffer(4L * rows.length * results);
    bind("given", given.whole()).bind("results", out.whole());
    messages.clear();
    new Dispatch(new Device(engine, 1), entry, bindings, messages::add)
        .run((rows.length + WORKGROUP - 1) / WORKGROUP, 1, 1);
    return out.words();
  }
}
