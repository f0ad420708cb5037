package dev.spirvana.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.resource.Format;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
  private static final DataType BYTES = DataType.of(Format.R8_UNORM);

  private static Row.Entry entry(double millis) {
    return new Row.Entry("tier", Timings.of(100, millis, millis), 500, 0, new Agreement(0, true));
  }

  private static Trial trial(int first, int last) {
    return new Trial(
        "", Timings.of(1), 0, new byte[] {(byte) first, 0}, new byte[] {(byte) last, 0});
  }

  private final Report report =
      new Report(
          List.of("auto"),
          List.of("a", "b"),
          List.of(
              new Row("<x|", Map.of("auto", entry(1)), Map.of("a", entry(8), "b", entry(9))),
              new Row("y", Map.of("auto", entry(4)), Map.of("b", entry(2))),
              new Row("z", Map.of("auto", entry(3)), Map.of())));

  @Test
  void ratiosAreToTheBestDriverThatRan() {
    assertThat(report.markdown())
        .contains(
            """
            | workload       | auto |    a |    b | auto ratio |   results |
            | -------------- | ---: | ---: | ---: | ---------: | --------: |
            | \\<x\\|          | 1.00 | 8.00 | 9.00 |       8.00 | identical |
            | y              | 4.00 |    - | 2.00 |      0.500 | identical |
            | z              | 3.00 |    - |    - |          - |         - |
            | geometric mean |      |      |      |       2.00 |           |
            """);
    assertThat(report.json()).contains("\"ratio\": 0.5");
  }

  @Test
  void theChartHasABarForEachRatioAndKeepsNamesAsText() {
    assertThat(Chart.of(report))
        .contains(">&lt;x|<", "width=\"480\"", "width=\"30\"", "width=\"120\"")
        .doesNotContain(">z<");
  }

  @Test
  void oneLuckyFrameIsNotSteadySpeed() {
    assertThat(Timings.of(50, 10, 60, 30, 30, 10, 10, 10, 10, 10, 10, 12, 10, 9))
        .isEqualTo(new Timings(14, 50, 10, 60, 180));
  }

  @Test
  void aDriverMayRoundOtherwiseButAnEngineMayNot() {
    assertThat(Agreement.of(BYTES, trial(7, 7), trial(8, 8), false).holds()).isTrue();
    assertThat(Agreement.of(BYTES, trial(7, 7), trial(8, 8), true).holds()).isFalse();
    assertThat(Agreement.of(BYTES, trial(7, 7), trial(7, 17), false).holds()).isFalse();
  }

  @Test
  void framesThatBuildOnOneAnotherAreComparedAfterTheFirst() {
    assertThat(Agreement.of(BYTES, trial(1, 50), trial(1, 90), true).holds()).isTrue();
  }
}
