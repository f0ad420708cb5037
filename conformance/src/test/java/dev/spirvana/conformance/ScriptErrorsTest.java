package dev.spirvana.conformance;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.model.Limits;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptErrorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          RUN cuont 1 1 1                                  | 13 | expected a pipeline (count), but found 'cuont'
          RUN count 1 1                                    | 13 | but found the end of the line
          RUN count 1 1 1 1                                | 13 | expected the end of the line
          CLEAR count                                      | 13 | compute pipeline
          BUFFER result DATA_TYPE float SIZE 1 FILL 0      | 13 | already a buffer named 'result'
          BUFFER b DATA_TYPE flaot SIZE 1 FILL 0           | 13 | 'flaot' is not a data type
          BUFFER b DATA_TYPE int32 DATA ; 1 ; 2.5 END      | 15 | expected a whole number, but found '2.5'
          BUFFER b DATA_TYPE int32 DATA 1                  | 13 | has no END
          BUFFER b DATA_TYPE int32 SIZE 1 FILE TEXT absent | 13 | there is no file 'absent'
          IMAGE i FORMAT R8_UNORM WIDTH 2 DATA 1 END       | 13 | has 2 elements, but its DATA has 1
          STRUCT s ; float[99999] a ; END                  | 14 | limited to 4096 numbers
          REPEAT 2 ; REPEAT 2 ; END ; END                  | 14 | a command that can be repeated
          PIPELINE graphics p ; ATTACH add ; END           | 14 | cannot be attached to a graphics pipeline
          PIPELINE compute p ; ATTACH add ; END ; RUN p 1 1 1             | 16 | nothing is bound
          PIPELINE compute p ; ATTACH add ENTRY_POINT other ; END         | 13 | no compute entry point named 'other'
          SHADER compute s GLSL ; #version 450 ; void main() { x; } ; END | 15 | 'x'
          SHADER compute s SPIRV-ASM ; OpCapability Shader ; OpOops ; END | 13 | line 15: unknown
          BUFFER b DATA_TYPE mat4x4<double> SIZE 2000000000 FILL 1 ; EXPECT b IDX 0 EQ 1 | 14 | past its limit
          """)
  void nameTheLineAndTheCause(String lines, int line, String message) {
    assertThatThrownBy(() -> Scripts.run(Scripts.COUNTER + lines))
        .isExactlyInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("t.amber:" + line + ":")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SHADER compute k OPENCL-C ; END                                | OPENCL-C
          SHADER ray_generation r GLSL ; END                             | ray tracing
          ACCELERATION_STRUCTURE BOTTOM_LEVEL b ; END                    | ray tracing
          DEVICE_FEATURE sparseBinding                                   | sparseBinding
          DERIVE_PIPELINE p FROM count ; SHADER_OPTIMIZATION add         | SHADER_OPTIMIZATION
          DERIVE_PIPELINE p FROM count ; SUBGROUP add ; REQUIRED_SIZE 16 | REQUIRED_SIZE 16
          DERIVE_PIPELINE p FROM count ; BLEND ; COLOR_OP multiply       | multiply
          """)
  void refuseByName(String lines, String name) {
    assertThatThrownBy(() -> Scripts.amber(Scripts.COUNTER + lines))
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageContaining(name);
  }

  @Test
  void aScriptWithoutItsFirstLineIsToldSo() {
    assertThatThrownBy(() -> AmberScript.parse("\n" + Scripts.COUNTER, Path.of("t.amber")))
        .hasMessageStartingWith("t.amber:2: expected #!amber");
  }

  @Test
  void anEndlessShaderIsStoppedAtItsRun() {
    AmberScript script =
        Scripts.amber(
            Scripts.COUNTER.replace("total++;", "while (total == 0) {}") + "RUN count 1 1 1");
    RunOptions options = RunOptions.DEFAULTS.withLimits(Limits.DEFAULT.withLoopIterations(100));

    assertThatThrownBy(() -> script.start(Scripts.DEVICE, options).finish())
        .isInstanceOf(ShaderFaultException.class)
        .hasMessageStartingWith("t.amber:13: ");
  }
}
