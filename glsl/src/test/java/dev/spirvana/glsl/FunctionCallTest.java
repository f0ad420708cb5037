package dev.spirvana.glsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.CompiledSource;
import dev.spirvana.source.FunctionSignature;
import dev.spirvana.source.Source;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionCallTest {
  private static final Source LIBRARY =
      new Source(
          "lib.glsl",
          """
          struct Hit { float t; bool inside; mat3 frame; };
          uniform float gain = 2.0;
          const int N = 2;
          float prototype(float x);
          float scale(float x) { return x * gain; }
          highp vec2 scale(const in mediump vec2 x) { return x * gain; }
          bool trace(inout Hit hit, out float weights[N + 1], float[2] range) { return hit.inside; }
          float[2] pair(void) { return float[](1.0, 2.0); }
          vec4 lookup(sampler2D image, vec2) { return texture(image, vec2(0)); }
          void nothing() {}
          """);

  @Test
  void listsEveryDefinedOverload() {
    List<FunctionSignature> functions =
        Sources.COMPILER.functions(LIBRARY, CompileOptions.DEFAULTS);

    assertThat(functions)
        .extracting(FunctionSignature::toString)
        .containsExactly(
            "float scale(float x)",
            "vec2 scale(vec2 x)",
            "bool trace(inout Hit hit, out float[N+1] weights, float[2] range)",
            "float[2] pair()",
            "vec4 lookup(sampler2D image, vec2 arg1)",
            "void nothing()");
    assertThat(functions.get(1).line()).isEqualTo(6);
  }

  @Test
  void everyFunctionOfALibraryCompilesWithItsVariables() {
    for (FunctionSignature function :
        Sources.COMPILER.functions(LIBRARY, CompileOptions.DEFAULTS)) {
      CompiledSource call =
          Sources.COMPILER.compileCall(LIBRARY, CompileOptions.DEFAULTS, function);
      List<String> names = Sources.names(call);

      assertThat(names).filteredOn(name -> name.startsWith(function.name() + "(")).hasSize(1);
      assertThat(names)
          .filteredOn(name -> name.startsWith("spirvana_argument"))
          .hasSameSizeAs(function.parameters());
      assertThat(names.contains(FunctionSignature.RESULT_VARIABLE))
          .isEqualTo(function.returnsValue());
      assertThat(call.uniformDefaults()).containsEntry("gain", 2f);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.comp | 450 | float f(float x) { return x; } void main() {}",
        "a.vert | 110 | float round(float x) { return x; } void main() { gl_Position = vec4(0); }",
        "a.glsl | 300 es | float f(float x) { return iTime; } void mainImage(out vec4 c, vec2 p) {}"
      })
  void aFunctionThatMainNeverCallsIsCalled(String name, String version, String code) {
    Source source = new Source(name, "#version " + version + "\n" + code);
    FunctionSignature function = Sources.COMPILER.functions(source, CompileOptions.DEFAULTS).get(0);

    CompiledSource call = Sources.COMPILER.compileCall(source, CompileOptions.DEFAULTS, function);

    assertThat(Sources.names(call)).contains(function.name() + "(f1;", "spirvana_argument0");
  }

  @Test
  void aLibraryIsNoWholeShader() {
    assertThatThrownBy(() -> Sources.COMPILER.compile(LIBRARY, CompileOptions.DEFAULTS))
        .hasMessageContaining("there is no function 'main'");
  }
}
