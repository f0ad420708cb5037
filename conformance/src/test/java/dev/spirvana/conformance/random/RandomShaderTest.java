package dev.spirvana.conformance.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RandomShaderTest {
  static LongStream seeds() {
    return LongStream.range(0, 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void enginesGiveTheSameBits(long seed) {
    assertThat(RandomCheck.of(seed).difference(Duration.ZERO)).isEmpty();
  }

  /** Both test one varying condition twice, and then skip the code that it guards. */
  @ParameterizedTest
  @ValueSource(longs = {900765, 950667})
  void skippedCodeLeavesNoStaleMask(long seed) {
    assertThat(RandomCheck.of(seed).difference(Duration.ZERO)).isEmpty();
  }

  @Test
  void seedAloneDecidesTheShader() {
    assertThat(RandomShader.assembly(1))
        .isEqualTo(RandomShader.assembly(1))
        .isNotEqualTo(RandomShader.assembly(2));
  }
}
