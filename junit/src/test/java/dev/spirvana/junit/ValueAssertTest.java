package dev.spirvana.junit;

import static dev.spirvana.junit.ShaderAssertions.absolute;
import static dev.spirvana.junit.ShaderAssertions.assertThat;
import static dev.spirvana.junit.ShaderAssertions.ulps;
import static dev.spirvana.junit.ShaderAssertions.vec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.spirvana.At;
import dev.spirvana.Capture;
import dev.spirvana.Shader;
import dev.spirvana.Value;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValueAssertTest {
  @SuppressWarnings("ArrayRecordComponent") // Never compared as a record.
  private record Light(double[] color, int id) {}

  private static final Shader SHADER =
      Shader.of(
          "a.frag",
          """
          #version 450
          struct Light { vec2 color; int id; };
          layout(location = 0) in float x;
          layout(location = 0) out vec2 color;
          float same(float x) { return x; }
          uint bits() { return 0xff0000ffu; }
          Light light() { return Light(vec2(0.1, 2), 7); }
          void main() { color = vec2(x, 1); }
          """);

  private static Value same(float x) {
    return SHADER.function("same").call(x);
  }

  @Test
  void ulpsCountFloatsAcrossZero() {
    assertThat(same(Float.MIN_VALUE)).isCloseTo(-Float.MIN_VALUE, ulps(2));
    assertThatThrownBy(() -> assertThat(same(Math.nextUp(Math.nextUp(1f)))).isCloseTo(1, ulps(1)))
        .hasMessage(
            "same() is not within 1 ULPs of what is expected:\n  same() = 1.0000002, expected 1.0 (off by 2.3841858E-7, or 2 ULPs)");
  }

  @Test
  void eitherToleranceWillDo() {
    assertThat(same(1e-9f)).isCloseTo(0, ulps(4).or(absolute(1e-8)));
    assertThatThrownBy(() -> assertThat(same(1e-7f)).isCloseTo(0, ulps(4).or(absolute(1e-8))))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void nanIsCloseToNoNumber() {
    assertThat(same(Float.NaN)).isEqualTo(Float.NaN);
    assertThatThrownBy(
            () -> assertThat(same(Float.NaN)).isCloseTo(0, absolute(Double.POSITIVE_INFINITY)))
        .hasMessageContaining("same() = NaN, expected 0.0");
    assertThatThrownBy(() -> assertThat(same(Float.NaN)).isBetween(0, 1))
        .hasMessageContaining("not between");
    assertThatThrownBy(() -> assertThat(same(Float.NaN)).isFinite())
        .hasMessageContaining("not finite");
  }

  @Test
  void unsignedMatchesJavasBits() {
    assertThat(SHADER.function("bits").call()).isEqualTo(0xff0000ff).isEqualTo(0xff0000ffL);
  }

  @Test
  void structIsComparedByMemberName() {
    Value light = SHADER.function("light").call();
    assertThat(light)
        .isEqualTo(new Light(vec(0.1, 2), 7))
        .isEqualTo(Map.of("id", 7))
        .isEqualTo(0.1, 2, 7);
    assertThatThrownBy(() -> assertThat(light).isEqualTo(new Light(vec(0.1, 3), 8)))
        .hasMessageContainingAll(
            "light().color[1] = 2.0, expected 3.0", "light().id = 7, expected 8");
    assertThatThrownBy(() -> assertThat(light).isEqualTo(Map.of("di", 7)))
        .hasMessageContaining("no member 'di'");
    assertThatThrownBy(() -> assertThat(light).isEqualTo(1, 2))
        .hasMessageContaining("holds 3 numbers, expected 2");
  }

  @Test
  void failureSavesACaptureOfTheRun() {
    Value color = SHADER.set("x", 0.25).run(At.pixel(3, 4)).get("color");
    Capture capture = Reports.capture(catchThrowable(() -> assertThat(color).isEqualTo(0, 1)));
    assertThat(capture.at()).isEqualTo(At.pixel(3, 4));
    assertThat(capture.shader().run(capture.at()).get("color")).isEqualTo(0.25, 1);
  }
}
