package dev.spirvana.spirv;

import static dev.spirvana.spirv.Samples.assemble;
import static dev.spirvana.spirv.Samples.last;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.spirv.NumberType.Form;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AssemblyTest {
  @Test
  void integersAreReadInTheirTypesWidth() {
    assertThat(constant("Int 32 0", "4294967295")).containsExactly(-1);
    assertThat(constant("Int 32 1", "0x80000000")).containsExactly(Integer.MIN_VALUE);
    assertThat(constant("Int 16 1", "0xFFFE")).containsExactly(-2);
    assertThat(constant("Int 16 0", "0xFFFE")).containsExactly(0xFFFE);
    assertThat(constant("Int 8 1", "-128")).containsExactly(-128);
    assertThat(constant("Int 64 0", "0x100000002")).containsExactly(2, 1);
  }

  @Test
  void floatsMayBeDecimalOrHexadecimal() {
    assertThat(constant("Float 32", "-0")).containsExactly(0x80000000);
    assertThat(constant("Float 32", "1e-1")).containsExactly(0x3DCCCCCD);
    assertThat(constant("Float 32", "0x1p-149")).containsExactly(1);
    assertThat(constant("Float 32", "-0x1p+128")).containsExactly(0xFF800000);
    assertThat(constant("Float 32", "0x1.8p+128")).containsExactly(0x7FC00000);
    assertThat(constant("Float 16", "65504")).containsExactly(0x7BFF);
    assertThat(constant("Float 16", "0.3")).containsExactly(0x34CC);
    assertThat(constant("Float 64", "0.1")).containsExactly(0x9999999A, 0x3FB99999);
  }

  @Test
  void numbersThatDoNotFitTheirTypeAreRefused() {
    for (String entry :
        List.of(
            "Int 32 0:-1",
            "Int 8 1:128",
            "Int 32 1:1.5",
            "Float 32:1e39",
            "Float 16:70000",
            "Float 32:NaN",
            "Float 32:1f",
            "Float 32:0x10")) {
      String[] parts = entry.split(":", -1);
      assertThatThrownBy(() -> constant(parts[0], parts[1]))
          .hasMessageStartingWith("test: OpConstant at line 2: '" + parts[1] + "' is not a valid");
    }
  }

  @Test
  void everyFloatIsWrittenSoThatItReadsBack() {
    Random random = new Random(1);
    for (int width : new int[] {16, 32, 64}) {
      NumberType type = new NumberType(Form.IEEE, width);
      for (int i = 0; i < 1 << 16; i++) {
        long bits = width == 16 ? i : random.nextLong() >>> (64 - width);
        assertThat(Literals.parse(Literals.format(bits, type), type)).isEqualTo(bits);
      }
    }
  }

  @Test
  void numericIdsAreKeptAndNamesFillTheGaps() {
    Binary binary = assemble("%a = OpTypeVoid %1 = OpTypeBool %b = OpTypeFunction %a %1");
    assertThat(binary.instructions()).extracting(Instruction::result).containsExactly(2, 1, 3);
  }

  @Test
  void immediatesAreWrittenAsTheyStand() {
    int[] plain = assemble("OpCapability Shader %1 = OpTypeInt 32 0").words();
    assertThat(assemble("OpCapability !1 %1 = OpTypeInt !32 0").words()).isEqualTo(plain);
    assertThat(assemble("!0x00020011 1 !0x00040015 %1 32 0").words()).isEqualTo(plain);
  }

  @Test
  void maskParametersFollowInOrderOfTheirBits() {
    Binary binary =
        assemble("%1 = OpLabel OpLoopMerge %1 %1 PeelCount|DependencyLength|Unroll 7 9");
    assertThat(last(binary).operands(2)).containsExactly(0x89, 7, 9);
  }

  @Test
  void nonSemanticInstructionsGoByNameOrNumber() {
    String start =
        "%1 = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\" %2 = OpTypeVoid"
            + " %3 = OpExtInst %2 %1 ";
    assertThat(last(assemble(start + "DebugNoLine")).operand(1)).isEqualTo(104);
    assertThat(last(assemble(start + "999 %2")).operands(1)).containsExactly(999, 2);
  }

  @Test
  void theVersionComesFromTheCallerThenTheHeader() {
    assertThat(SpirvReader.assemble(Samples.ASSEMBLY, "test", 0x10400).version())
        .isEqualTo(0x10400);
    assertThat(Samples.MODULE.version()).isEqualTo(0x10300);
    assertThat(assemble("OpNop").version()).isEqualTo(0x10600);
  }

  @Test
  void errorsNameTheLineAndTheCause() {
    assertThatThrownBy(() -> assemble("OpNop\nOpFrobnicate"))
        .hasMessage("test: line 2: unknown instruction 'OpFrobnicate'");
    assertThatThrownBy(() -> assemble("OpExtension \"a\nb\"\nOpBranch %nowhere"))
        .hasMessageStartingWith("test: OpBranch at line 3: '%nowhere' is never defined");
    assertThatThrownBy(() -> assemble("OpCapability Shadow"))
        .hasMessage("test: OpCapability at line 1: unknown Capability 'Shadow'");
    assertThatThrownBy(() -> assemble("OpNop\nOpExtension \"a"))
        .hasMessage("test: the string that starts on line 2 is never closed");
  }

  @Test
  void disassemblyUsesFriendlyNamesAndOneLineEach() {
    Disassembler disassembler = new Disassembler(Samples.MODULE);
    assertThat(Samples.MODULE.instructions())
        .map(disassembler::line)
        .contains(
            "OpSource GLSL 450 %4 \"#include \\\"b.h\\\" void main() {}\"",
            "%f_rg = OpVariable %_ptr_Output_float Output",
            "%long_n2 = OpConstant %long -2",
            "%15 = OpExtInst %float %1 Pow %float_0_5 %float_0_5",
            "OpStore %f_rg %15 Volatile|Aligned 4",
            "OpSwitch %13 %16 1 %17 4294967298 %16");
  }

  @Test
  void clashingNamesAndOddStringsSurviveDisassembly() {
    Binary binary =
        assemble(
            """
            OpName %9 "x" OpName %3 "x" OpName %4 "3" %3 = OpTypeVoid %9 = OpTypeBool
            %4 = OpString "\\\\ \r\\\n;"
            """);
    assertThat(last(binary).string(0)).isEqualTo("\\ \r\n;");
    assertThat(assemble(new Disassembler(binary).text()).words()).isEqualTo(binary.words());
  }

  private static int[] constant(String type, String literal) {
    return last(assemble("%t = OpType" + type + "\n%c = OpConstant %t " + literal)).operands(0);
  }
}
