package dev.spirvana.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.semantics.Loader;
import dev.spirvana.spirv.SpirvReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidatorTest {
  private static final String MODULE =
      """
      OpCapability Shader
      %glsl = OpExtInstImport "GLSL.std.450"
      OpMemoryModel Logical GLSL450
      OpEntryPoint Fragment %main "main"
      %void = OpTypeVoid
      %bool = OpTypeBool
      %int = OpTypeInt 32 1
      %uint = OpTypeInt 32 0
      %float = OpTypeFloat 32
      %vec2 = OpTypeVector %float 2
      %vec4 = OpTypeVector %float 4
      %image = OpTypeImage %float 2D 0 1 0 1 Unknown
      %texture = OpTypeSampledImage %image
      %toTexture = OpTypePointer UniformConstant %texture
      %toFloat = OpTypePointer Private %float
      %toVec2 = OpTypePointer Private %vec2
      %action = OpTypeFunction %void
      %unary = OpTypeFunction %float %float
      %true = OpConstantTrue %bool
      %i = OpConstant %int 1
      %u = OpConstant %uint 1
      %f = OpConstant %float 1
      %v = OpConstantComposite %vec2 %f %f
      %t = OpVariable %toTexture UniformConstant
      %p = OpVariable %toVec2 Private
      DECLARATIONS
      %same = OpFunction %float None %unary
      %argument = OpFunctionParameter %float
      %inSame = OpLabel
      OpReturnValue %argument
      OpFunctionEnd
      %main = OpFunction %void None %action
      %start = OpLabel
      BODY
      OpReturn
      OpFunctionEnd
      """;

  private static final String DIAMOND =
      "OpSelectionMerge %end None; OpBranchConditional %true %then %end;"
          + " %then = OpLabel; %x = OpFNegate %float %f; OpBranch %end; %end = OpLabel;";

  /** Instructions are separated by semicolons, and the body starts on line 34. */
  private static ShaderModule load(String declarations, String body) {
    String text =
        MODULE
            .replace("DECLARATIONS", declarations)
            .replace("BODY", body.replace("DIAMOND", DIAMOND));
    return Loader.load("a.spvasm", SpirvReader.assemble(text.replace(';', '\n'), "a.spvasm"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %r = OpFAdd %vec2 %v %f                        | OpFAdd at line 34 | type float, but must be 2 32-bit floats
          %r = OpIAdd %float %i %i                       | OpIAdd at line 34 | the result has the type float
          %r = OpExtInst %vec2 %glsl Cross %v %v         | OpExtInst at line 34 | must be 3 floats
          %r = OpExtInst %float %glsl Modf %f %f         | OpExtInst at line 34 | must be a pointer to one 32-bit float
          OpStore %p %f                                  | OpStore at line 34 | must be vec2
          %s = OpLoad %texture %t; OpStore %t %s         | OpStore at line 35 | must be writable
          %r = OpLoad %float %f                          | OpLoad at line 34 | must be a pointer
          %r = OpAccessChain %toVec2 %p %i               | OpAccessChain at line 34 | must be a Private pointer to float
          %r = OpCompositeConstruct %vec4 %v %f          | OpCompositeConstruct at line 34 | not the parts of a vec4
          %r = OpCompositeExtract %float %v 2            | OpCompositeExtract at line 34 | vec2 has no part 2
          %r = OpVectorShuffle %vec2 %v %v 0 4           | OpVectorShuffle at line 34 | no component 4
          %r = OpSelect %float %i %f %f                  | OpSelect at line 34 | must be one bool
          %r = OpBitcast %int %v                         | OpBitcast at line 34 | as many bits
          %r = OpFunctionCall %float %same               | OpFunctionCall at line 34 | takes 1 arguments, not 0
          %r = OpFunctionCall %float %same %i            | OpFunctionCall at line 34 | must be float
          %r = OpFNegate %float %same                    | OpFNegate at line 34 | is a function, not a value
          %r = OpFNegate %float %float                   | OpFNegate at line 34 | is not a value
          %r = OpFNegate %float %argument                | OpFNegate at line 34 | no value of this function
          %r = OpFNegate %float %r                       | OpFNegate at line 34 | not defined on every way
          %r = OpVariable %toFloat Private               | OpVariable at line 34 | must have the class Function
          OpBranchConditional %f %next %next; %next = OpLabel | OpBranchConditional at line 34 | must be one bool
          DIAMOND %r = OpFNegate %float %x               | OpFNegate at line 40 | not defined on every way
          DIAMOND %r = OpPhi %float %x %then             | OpPhi at line 40 | no value is given for the branch
          DIAMOND %r = OpPhi %float %x %then %x %start   | OpPhi at line 40 | not defined on every way
          DIAMOND %r = OpPhi %float %x %then %i %start   | OpPhi at line 40 | must be float
          %s = OpLoad %texture %t; %r = OpImageSampleImplicitLod %vec4 %s %v | OpImageSampleImplicitLod at line 35 | at least 3 components
          """)
  void faultIsNamedWithItsPlace(String body, String place, String cause) {
    assertThatThrownBy(() -> load("", body))
        .isExactlyInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("a.spvasm: " + place + ": ")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %c = OpConstantComposite %vec2 %f %i           | OpConstantComposite at line 26
          %c = OpSpecConstantOp %int IAdd %i %v          | OpSpecConstantOp at line 26
          %q = OpVariable %toFloat Private %v            | OpVariable at line 26
          """)
  void declarationsAreTypedToo(String declaration, String place) {
    String body = declaration.startsWith("%q") ? "OpStore %q %f" : "";
    assertThatThrownBy(() -> load(declaration, body))
        .isExactlyInstanceOf(InvalidInputException.class)
        .hasMessageContaining(place);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %T = OpTypeStruct %float %texture; %P = OpTypePointer UniformConstant %T; %q = OpVariable %P UniformConstant | sampler2DArray in a struct
          %T = OpTypeStruct %float; %P = OpTypePointer AtomicCounter %T; %q = OpVariable %P AtomicCounter | storage class AtomicCounter
          %P = OpTypePointer Private %float; %q = OpVariable %P Private; OpExecutionMode %main SubgroupSize 8 | execution mode SubgroupSize
          """)
  void whatCannotRunIsRefusedByName(String declarations, String name) {
    assertThatThrownBy(() -> load(declarations, "%r = OpCopyObject %P %q"))
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageContaining(name);
  }

  @Test
  void mixedSignednessAndCodeThatNeverRunsAreAccepted() {
    String body =
        "%r = OpIAdd %uint %i %u; %s = OpSelect %int %true %r %i; OpReturn; %dead = OpLabel; %d = OpFAdd %int %i %d";
    assertThat(load("", body).entryPoints()).hasSize(1);
  }
}
