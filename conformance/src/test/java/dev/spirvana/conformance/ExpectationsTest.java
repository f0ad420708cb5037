package dev.spirvana.conformance;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpectationsTest {
  private static final String BUFFERS =
      """
      BUFFER ints DATA_TYPE int8 DATA -1 0x7f END
      BUFFER big DATA_TYPE uint64 DATA 18446744073709551615 END
      BUFFER reals DATA_TYPE vec2<float> DATA 10 100 nan inf END
      IMAGE red FORMAT B8G8R8A8_UNORM WIDTH 2 HEIGHT 1 DATA 0 0 255 255  0 0 255 255 END
      IMAGE dim FORMAT B8G8R8A8_UNORM WIDTH 2 HEIGHT 1 DATA 0 0 255 255  0 0 127 255 END
      IMAGE swapped FORMAT B8G8R8A8_UNORM WIDTH 2 HEIGHT 1 DATA 0 0 127 255  0 0 255 255 END
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ints IDX 0 EQ -1 127",
        "ints IDX 0 EQ 0xff",
        "ints IDX 0 LT 0",
        "ints IDX 1 GE 127",
        "ints IDX 1 TOLERANCE 2 EQ 125",
        "big IDX 0 GT 9223372036854775807",
        "big IDX 0 NE 18446744073709551614",
        "reals IDX 0 LE 10 101",
        "reals IDX 8 EQ NaN inf",
        "reals IDX 0 TOLERANCE 1 10% EQ 11 110",
        "red IDX 0 0 SIZE 2 1 EQ_RGBA 255 0 0 255",
        "dim IDX 0 0 SIZE 2 1 EQ_RGB 191 0 0 TOLERANCE 34%",
        "red RMSE_BUFFER dim TOLERANCE 45.3",
        "dim EQ_HISTOGRAM_EMD_BUFFER swapped TOLERANCE 0",
        "red EQ_HISTOGRAM_EMD_BUFFER dim TOLERANCE 0.25"
      })
  void hold(String expectation) {
    assertThatCode(() -> Scripts.run(BUFFERS + "EXPECT " + expectation)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ints IDX 0 EQ -1 126                           | byte 1 of 'ints' holds 127, but == 126 was expected (1 of 2
          ints IDX 0 GT 0                                | holds -1, but > 0
          ints IDX 1 EQ 127 0                            | reach past the 2 bytes
          big IDX 0 EQ 18446744073709551614              | holds 18446744073709551615
          reals IDX 0 EQ 10.00001                        | holds 10.0
          reals IDX 8 TOLERANCE 9 EQ 0                   | holds NaN
          reals IDX 8 LE 0                               | holds NaN
          reals IDX 0 TOLERANCE 20 1 EQ 11 110           | within 1.0
          dim IDX 0 0 SIZE 2 1 EQ_RGB 255 0 0            | pixel 1,0 of 'dim' is 127 0 0, but 255 0 0 was expected (1 of 2
          red IDX 0 0 SIZE 1 1 EQ_RGBA 255 0 0 254       | is 255 0 0 255
          red IDX 1 0 SIZE 2 1 EQ_RGB 255 0 0            | outside
          dim EQ_BUFFER swapped                          | differ in 2 of 8 numbers, first at byte 2: 255 and 127
          ints EQ_BUFFER big                             | types differ
          red RMSE_BUFFER dim TOLERANCE 45.2             | root mean square error
          red EQ_HISTOGRAM_EMD_BUFFER dim TOLERANCE 0.24 | is 0.25
          """)
  void failWithTheirLineAndWhatWasFound(String expectation, String message) {
    assertThatThrownBy(() -> Scripts.run(BUFFERS + "EXPECT " + expectation))
        .isInstanceOf(UnmetExpectationException.class)
        .hasMessageStartingWith("t.amber:8: ")
        .hasMessageContaining(message);
  }
}
