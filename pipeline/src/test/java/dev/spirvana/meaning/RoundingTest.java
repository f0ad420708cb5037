package dev.spirvana.meaning;

import static dev.spirvana.meaning.Numbers.bits;
import static dev.spirvana.meaning.Numbers.half;
import static dev.spirvana.meaning.Numbers.nearestHalf;
import static dev.spirvana.meaning.Numbers.real;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Half floats, and the execution modes that control rounding. */
class RoundingTest {
  private static final int HALVES = 1 << 16;

  @Test
  void everyHalfConvertsExactly() {
    int[][] rows = IntStream.range(0, HALVES).mapToObj(i -> new int[] {i}).toArray(int[][]::new);
    String body =
        """
        float x = float(uint16BitsToFloat16(uint16_t(U(0))));
        put(x); put(unpackHalf2x16(U(0) << 16).y); put(isnan(x) ? U(0) : packHalf2x16(vec2(x, 0)));
        """;
    int[][] expected = new int[HALVES][];
    Arrays.setAll(expected, i -> new int[] {bits(half(i)), bits(half(i)), i});
    assertThat(RowShader.of(body).run(rows, 3)).isDeepEqualTo(expected);
  }

  @Test
  void numbersAtAndAroundEveryTieRoundToTheNearestEvenHalf() {
    int[][] rows = new int[0x7c00][];
    int[][] expected = new int[rows.length][];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = new int[] {bits((half(i) + Math.min(65536, half(i + 1))) / 2)};
      int even = (i + 1) & ~1;
      expected[i] = new int[] {i, even, i + 1, even | 0x8000, i, i + 1};
    }
    String body =
        """
        HALF(uintBitsToFloat(U(0) - 1)); HALF(F(0)); HALF(uintBitsToFloat(U(0) + 1)); HALF(-F(0));
        HALF(double(F(0)) * 0.999999999999lf); HALF(double(F(0)) * 1.000000000001lf);
        """;
    assertThat(
            RowShader.of("#define HALF(x) put(uint(float16BitsToUint16(float16_t(x))))", body)
                .run(rows, 6))
        .isDeepEqualTo(expected);
  }

  @Test
  void arithmeticOnHalvesRoundsOnce() {
    int[][] rows = Numbers.rows(4000, random -> random.ints(2, 0, HALVES).toArray());
    String body =
        """
        float16_t a = uint16BitsToFloat16(uint16_t(U(0))), b = uint16BitsToFloat16(uint16_t(U(1)));
        put(vec4(a + b, a * b, a / b, sqrt(a)));
        """;
    int[][] results = RowShader.of(body).run(rows, 4);
    for (int i = 0; i < rows.length; i++) {
      double a = half(rows[i][0]);
      double b = half(rows[i][1]);
      assertThat(results[i])
          .as("%s, %s", a, b)
          .containsExactly(
              bits(
                  nearestHalf(a + b),
                  nearestHalf(a * b),
                  nearestHalf(a / b),
                  nearestHalf(Math.sqrt(a))));
    }
  }

  private static int[] run(String mode, String code, int[]... rows) {
    String modes = mode.isEmpty() ? "" : "OpExecutionMode %main " + mode;
    int[][] results =
        RowShader.assemble(modes, code + "\n%result = OpBitcast %uint %r").run(rows, 1);
    return Arrays.stream(results).mapToInt(row -> row[0]).toArray();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FAdd %float %x %y",
        "FSub %float %x %y",
        "FMul %float %x %y",
        "ConvertSToF %float %a"
      })
  void roundingTowardZeroNeverGrows(String operation) {
    int[][] rows = Numbers.floats(2000, 3, -100, 100);
    rows[0] = bits(3e38, 3e38, 0);
    int[] results = run("RoundingModeRTZ 32", "%r = Op" + operation, rows);
    for (int i = 0; i < rows.length; i++) {
      BigDecimal x = new BigDecimal(real(rows[i][0]));
      BigDecimal y = new BigDecimal(real(rows[i][1]));
      BigDecimal exact =
          switch (operation.substring(0, 4)) {
            case "FAdd" -> x.add(y);
            case "FSub" -> x.subtract(y);
            case "FMul" -> x.multiply(y);
            default -> new BigDecimal(rows[i][0]);
          };
      float nearest = exact.floatValue();
      boolean grew =
          Float.isInfinite(nearest) || new BigDecimal(nearest).abs().compareTo(exact.abs()) > 0;
      assertThat(real(results[i])).isEqualTo(grew ? Math.nextAfter(nearest, 0) : nearest);
    }
  }

  @Test
  void conversionToHalfCanRoundTowardZero() {
    String code = "%h = OpFConvert %half %x\n%r = OpFConvert %float %h";
    assertThat(run("RoundingModeRTZ 16", code, bits(2051.9, 0, 0), bits(-1e9, 0, 0)))
        .containsExactly(bits(2050, -65504));
  }

  @Test
  void subnormalsAreKeptUnlessFlushed() {
    int[][] rows = {bits(-1e-30, 1e-10, 0), bits(1e-40, 1e10, 0)};
    String code = "%r = OpFMul %float %x %y";
    assertThat(run("", code, rows)).containsExactly(bits(-1e-30f * 1e-10f, 1e-40f * 1e10f));
    assertThat(run("DenormFlushToZero 32", code, rows)).containsExactly(bits(-0.0, 0));
  }

  @Test
  void quantizingRoundsOverflowsAndFlushes() {
    assertThat(
            run(
                "",
                "%r = OpQuantizeToF16 %float %x",
                bits(0.1, 0, 0),
                bits(-1e5, 0, 0),
                bits(-1e-6, 0, 0)))
        .containsExactly(bits(nearestHalf(0.1), Double.NEGATIVE_INFINITY, -0.0));
  }
}
