package dev.spirvana.debugger;

import static dev.spirvana.debugger.Shaders.line;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.At;
import dev.spirvana.Shader;
import dev.spirvana.debugger.value.LiveValue;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DebugInfoTest {
  /** As an optimiser leaves it: {@code half} is inlined, and {@code pair} has no memory. */
  private static final String OPTIMISED =
      """
      OpCapability Shader
      OpExtension "SPV_KHR_non_semantic_info"
      %set = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
      OpMemoryModel Logical GLSL450
      OpEntryPoint Fragment %main "main" %in %out
      OpExecutionMode %main OriginUpperLeft
      %file = OpString "pair.hlsl"
      %nMain = OpString "main"
      %nHalf = OpString "half"
      %nPair = OpString "pair"
      %nX = OpString "x"
      OpName %in "given"
      OpName %out "result"
      OpDecorate %in Location 0
      OpDecorate %out Location 0
      %void = OpTypeVoid
      %fn = OpTypeFunction %void
      %float = OpTypeFloat 32
      %uint = OpTypeInt 32 0
      %u0 = OpConstant %uint 0
      %u1 = OpConstant %uint 1
      %u2 = OpConstant %uint 2
      %u3 = OpConstant %uint 3
      %u5 = OpConstant %uint 5
      %u6 = OpConstant %uint 6
      %u7 = OpConstant %uint 7
      %u32 = OpConstant %uint 32
      %factor = OpConstant %float 0.5
      %pin = OpTypePointer Input %float
      %pout = OpTypePointer Output %float
      %in = OpVariable %pin Input
      %out = OpVariable %pout Output
      %none = OpExtInst %void %set 0
      %plain = OpExtInst %void %set 31
      %source = OpExtInst %void %set 35 %file
      %dFloat = OpExtInst %void %set 2 %nX %u32 %u3 %u0
      %dPair = OpExtInst %void %set 6 %dFloat %u2
      %dHalf = OpExtInst %void %set 20 %nHalf %none %source %u1 %u0 %none %nHalf %u0 %u1
      %dMain = OpExtInst %void %set 20 %nMain %none %source %u3 %u0 %none %nMain %u0 %u3
      %x = OpExtInst %void %set 26 %nX %dFloat %source %u1 %u0 %dHalf %u0
      %pair = OpExtInst %void %set 26 %nPair %dPair %source %u5 %u0 %dMain %u0
      %call = OpExtInst %void %set 25 %u6 %dMain
      %main = OpFunction %void None %fn
      %entry = OpLabel
      %s1 = OpExtInst %void %set 23 %dMain
      %l1 = OpExtInst %void %set 103 %source %u5 %u5 %u0 %u0
      %value = OpLoad %float %in
      %v1 = OpExtInst %void %set 29 %pair %value %plain %u1
      %s2 = OpExtInst %void %set 23 %dHalf %call
      %v2 = OpExtInst %void %set 29 %x %value %plain
      %l2 = OpExtInst %void %set 103 %source %u2 %u2 %u0 %u0
      %halved = OpFMul %float %value %factor
      %s3 = OpExtInst %void %set 23 %dMain
      %v3 = OpExtInst %void %set 29 %pair %halved %plain %u0
      %l3 = OpExtInst %void %set 103 %source %u7 %u7 %u0 %u0
      OpStore %out %halved
      OpReturn
      OpFunctionEnd
      """;

  private static Debugger open(String assembly) {
    return Debugger.open(Target.of(Shader.of("pair.spvasm", assembly).set("given", 3), At.FIRST));
  }

  @Test
  void showsInlinedCallsAndVariablesThatAreHeldInParts() {
    Debugger debugger = open(OPTIMISED);
    debugger.forward(Motion.INTO);
    assertThat(debugger.stack())
        .map(CallFrame::toString)
        .containsExactly("half at pair.hlsl:2", "main at pair.hlsl:6");
    assertThat(debugger.evaluate("x").text()).isEqualTo("3.0");
    assertThat(debugger.stack().get(1).evaluate("pair").text()).isEqualTo("(<optimised out>, 3.0)");
    debugger.forward(Motion.OUT);
    assertThat(debugger.evaluate("pair").text()).isEqualTo("(1.5, 3.0)");
    debugger.backward(Motion.OVER);
    assertThat(line(debugger)).isEqualTo(5);
  }

  @Test
  void oddDebugDataNeverBlocksARun() {
    Random random = new Random(3);
    List<String> ids =
        Pattern.compile("(%\\w+) =").matcher(OPTIMISED).results().map(id -> id.group(1)).toList();
    for (int trial = 0; trial < 60; trial++) {
      String odd =
          Pattern.compile("(?m)(%set \\d+.*) %\\w+( %\\w+)?$")
              .matcher(OPTIMISED)
              .replaceAll(found ->
                  random.nextInt(4) > 0
                      ? found.group()
                      : found.group(1) + " " + ids.get(random.nextInt(ids.size())));
      Debugger debugger = open(odd);
      while (debugger.forward(Motion.INSTRUCTION).reason() != Stop.Reason.END) {
        debugger
            .stack()
            .forEach(frame ->
                frame.locals().values().forEach(value -> assertThat(value.text()).isNotEmpty()));
      }
      assertThat(debugger.evaluate("result").scalar()).isEqualTo(1.5f);
    }
  }

  @Test
  void withoutLinesItStepsThroughTheDisassembly() {
    Debugger debugger = open(OPTIMISED.replaceAll("(?m)^.*OpExtInst .*\n", ""));
    debugger.forward(Motion.OVER);
    CallFrame frame = debugger.stack().get(0);
    assertThat(debugger.sources().text(frame.line())).contains("OpFMul");
    assertThat(debugger.operands(frame).values()).map(LiveValue::text).containsExactly("3.0");
  }
}
