package dev.spirvana.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.spirvana.EngineKind;
import dev.spirvana.Options;
import dev.spirvana.Shader;
import dev.spirvana.error.ShaderFaultException;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class ShaderExtensionTest {
  private static final String ROOT = "shaders/root.frag";

  @Load(ROOT)
  static Shader shared;

  @Load(ROOT)
  Shader own;

  private static float root(Shader shader, float x) {
    return shader.set("x", x).run().get("root").asFloat();
  }

  @RepeatedTest(16)
  void parallelTestsShareOneShader(RepetitionInfo repetition, @Load(ROOT) Shader shader) {
    int n = repetition.getCurrentRepetition();
    assertThat(shader).isSameAs(shared).isSameAs(own);
    assertThat(root(shader, n * n)).isEqualTo(n);
  }

  @Test
  void definesMakeAnotherShader(@Load(value = ROOT, defines = "SCALE=3.0") Shader shader) {
    assertThat(root(shader, 4)).isEqualTo(6);
  }

  @Test
  void checksAreTheDefault() {
    assertThatExceptionOfType(ShaderFaultException.class).isThrownBy(() -> root(own, -1));
    assertThatExceptionOfType(ShaderFaultException.class)
        .isThrownBy(() -> root(Shader.load(ROOT), -1));
  }

  @Test
  @Unchecked
  void uncheckedTestReachesFieldsParametersAndLoads(@Load(ROOT) Shader shader) {
    assertThat(List.of(own, shader, Shader.load(ROOT)))
        .allSatisfy(each -> assertThat(root(each, -1)).isNaN());
  }

  @Test
  void uncheckedParameterLeavesTheOthersChecked(@Unchecked @Load(ROOT) Shader shader) {
    assertThat(root(shader, -1)).isNaN();
    assertThatExceptionOfType(ShaderFaultException.class)
        .isThrownBy(() -> root(Shader.load(ROOT), -1));
  }

  @Test
  void namedEngineIsNotChecked() {
    assertThat(root(Shader.load(ROOT, Options.DEFAULTS.engine(EngineKind.INTERPRETER)), -1))
        .isNaN();
  }

  @Nested
  @Unchecked
  class InAnUncheckedClass {
    @Test
    void nothingIsChecked(@Load(ROOT) Shader shader) {
      assertThat(root(shader, -1)).isNaN();
    }
  }
}
