package dev.spirvana.benchmarks.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.Source;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FloorsTest {
  private final Score floor = new Score(10, 1000).withMargin();

  @Test
  void noisePassesAndRegressionsDoNot() {
    assertThat(new Score(7, 1200).complaint(floor)).isEmpty();
    assertThat(new Score(5, 1000).complaint(floor)).contains("TOO SLOW");
    assertThat(new Score(10, 9000).complaint(floor)).contains("ALLOCATES");
    assertThat(new Score(10, 1000).complaint(null)).contains("NO FLOOR");
  }

  @Test
  void floorsAreReadAsTheyWereWritten() {
    Map<String, Score> floors = Map.of("a/auto", floor, "b", new Score(0.00125, 0));
    assertThat(Floors.parse(new Source("f", Floors.format(floors)))).isEqualTo(floors);
  }

  @Test
  void aMalformedLineIsNamed() {
    assertThatThrownBy(() -> Floors.parse(new Source("f", "# note\nloading fast 1\n")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("f:2: ");
  }
}
