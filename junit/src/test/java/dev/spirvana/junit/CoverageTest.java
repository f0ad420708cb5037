package dev.spirvana.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.Shader;
import dev.spirvana.check.CheckedEngine;
import dev.spirvana.check.Coverage;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CoverageTest {
  private final Coverage coverage = new Coverage();
  private final Shader shader =
      Shader.of(
              "a.frag",
              """
              #version 450
              layout(location = 0) out vec4 color;
              float step_(float x) {
                float y = 0.0;
                if (x > 10.0) {
                  y = 1.0;
                }
                return y;
              }
              void main() {
                color = vec4(dFdx(step_(gl_FragCoord.x)));
              }
              """)
          .on(new CheckedEngine().counting(coverage));

  private List<String> lcov() {
    return coverage.toLcov(Optional::of).lines().toList();
  }

  @Test
  void countsInvocationsButNotHelpers() {
    shader.render(3, 1);
    assertThat(lcov())
        .startsWith("SF:a.frag")
        .contains(
            "DA:4,3",
            "DA:5,3",
            "DA:6,0",
            "DA:8,3",
            "DA:11,3",
            "BRDA:5,0,0,0",
            "BRDA:5,0,1,3",
            "BRF:2",
            "BRH:1")
        .endsWith("end_of_record");
  }

  @Test
  void functionThatNothingCallsIsOneMissedLine() {
    shader.function("step_").call(20f);
    coverage.addFunctions("a.frag", List.of(3, 10));
    assertThat(lcov()).contains("DA:10,0").doesNotContain("DA:3,0");
  }

  @Test
  void mergesRendersWithCallsOfFunctions() {
    shader.render(3, 1);
    shader.function("step_").call(20f);
    assertThat(lcov())
        .containsOnlyOnce("SF:a.frag", "end_of_record")
        .contains("DA:5,4", "DA:6,1", "DA:11,3", "BRH:2");
  }
}
