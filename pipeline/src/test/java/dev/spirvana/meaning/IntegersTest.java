package dev.spirvana.meaning;

import static dev.spirvana.meaning.Numbers.bits;
import static dev.spirvana.meaning.Numbers.join;
import static dev.spirvana.meaning.Numbers.real;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Integer instructions and conversions, against BigInteger and Java's own arithmetic. */
class IntegersTest {
  private static BigInteger wrap(long bits, int width, boolean signed) {
    BigInteger size = BigInteger.ONE.shiftLeft(width);
    BigInteger value = BigInteger.valueOf(bits).mod(size);
    return signed && value.testBit(width - 1) ? value.subtract(size) : value;
  }

  private static BigInteger truth(boolean value) {
    return value ? BigInteger.ONE : BigInteger.ZERO;
  }

  private static BigInteger modulo(BigInteger a, BigInteger b) {
    return b.signum() > 0 ? a.mod(b) : a.negate().mod(b.negate()).negate();
  }

  @ParameterizedTest
  @ValueSource(strings = {"int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"})
  void arithmeticWrapsAtEveryWidth(String type) {
    int width = Integer.parseInt(type.replaceAll("\\D", ""));
    boolean signed = type.startsWith("i");
    Map<String, BinaryOperator<BigInteger>> cases = new LinkedHashMap<>();
    cases.put("a + b", BigInteger::add);
    cases.put("a - b", BigInteger::subtract);
    cases.put("a * b", BigInteger::multiply);
    cases.put("a / b", BigInteger::divide);
    cases.put("a % b", IntegersTest::modulo);
    cases.put("-a ^ ~b", (a, b) -> a.negate().xor(b.not()));
    cases.put("a << (b & T(WIDTH - 1))", (a, b) -> a.shiftLeft(b.intValue() & (width - 1)));
    cases.put("a >> (b & T(WIDTH - 1))", (a, b) -> a.shiftRight(b.intValue() & (width - 1)));
    cases.put("a < b", (a, b) -> truth(a.compareTo(b) < 0));
    cases.put("a >= b", (a, b) -> truth(a.compareTo(b) >= 0));
    cases.put("a == b", (a, b) -> truth(a.equals(b)));
    cases.put("min(a, b)", BigInteger::min);
    cases.put("max(a, b)", BigInteger::max);
    cases.put(
        "clamp(a, T(3), T(99))",
        (a, b) -> a.max(BigInteger.valueOf(3)).min(BigInteger.valueOf(99)));
    for (int k : new int[] {1, 3, 7, 8, 100}) {
      cases.put("a / T(" + k + ")", (a, b) -> a.divide(BigInteger.valueOf(k)));
      cases.put("a % T(" + k + ")", (a, b) -> a.mod(BigInteger.valueOf(k)));
    }
    if (signed) {
      cases.put("abs(a)", (a, b) -> a.abs());
      cases.put("sign(a)", (a, b) -> BigInteger.valueOf(a.signum()));
    }
    String body =
        cases.keySet().stream()
            .map(glsl -> "put(uint64_t(T(" + glsl + ")));")
            .collect(Collectors.joining());
    int[][] rows = Numbers.integers(4);
    int[][] results =
        RowShader.of(
                "#define T " + type + "_t\n#define WIDTH " + width,
                "T a = T(pack64(uvec2(U(0), U(2)))), b = T(pack64(uvec2(U(1), U(3))));" + body)
            .run(rows, 2 * cases.size());
    for (int i = 0; i < rows.length; i++) {
      BigInteger a = wrap(join(new int[] {rows[i][0], rows[i][2]}, 0), width, signed);
      BigInteger b = wrap(join(new int[] {rows[i][1], rows[i][3]}, 0), width, signed);
      int at = 0;
      for (var entry : cases.entrySet()) {
        if (b.signum() != 0 || !entry.getKey().matches("a [/%] b")) {
          long expected = wrap(entry.getValue().apply(a, b).longValue(), width, signed).longValue();
          assertThat(join(results[i], at))
              .as("%s of %s, %s", entry.getKey(), a, b)
              .isEqualTo(expected);
        }
        at += 2;
      }
    }
  }

  @Test
  void divisionByZeroGivesFixedValues() {
    assertThat(
            RowShader.of(
                    "put(I(0) / I(1)); put(U(0) / U(1)); put(U(0) % U(1)); put(L(0) / uint64_t(U(1)));")
                .runOnce(5, 7, 0))
        .containsExactly(-1, -1, 7, -1, -1);
  }

  @Test
  void bitsAreCountedFoundAndCarried() {
    String body =
        """
        uint a = U(0), b = U(1), high, low; int signedHigh, signedLow;
        put(bitCount(a)); put(bitfieldReverse(a)); put(findLSB(a)); put(findMSB(a)); put(findMSB(I(0)));
        put(uaddCarry(a, b, high)); put(high); put(usubBorrow(a, b, high)); put(high);
        umulExtended(a, b, high, low); put(high); put(low);
        imulExtended(I(0), I(1), signedHigh, signedLow); put(signedHigh);
        """;
    int[][] rows = Numbers.integers(2);
    int[][] results = RowShader.of(body).run(rows, 12);
    for (int i = 0; i < rows.length; i++) {
      int a = rows[i][0];
      int b = rows[i][1];
      long x = Integer.toUnsignedLong(a);
      long y = Integer.toUnsignedLong(b);
      assertThat(results[i])
          .as("%d, %d", a, b)
          .containsExactly(
              Integer.bitCount(a),
              Integer.reverse(a),
              a == 0 ? -1 : Integer.numberOfTrailingZeros(a),
              31 - Integer.numberOfLeadingZeros(a),
              31 - Integer.numberOfLeadingZeros(a < 0 ? ~a : a),
              a + b,
              (int) ((x + y) >> 32),
              a - b,
              x < y ? 1 : 0,
              (int) ((x * y) >> 32),
              a * b,
              (int) (((long) a * b) >> 32));
    }
  }

  @Test
  void everyBitFieldIsExtractedAndInserted() {
    int[][] rows =
        IntStream.range(0, 33 * 33)
            .filter(i -> i / 33 + i % 33 <= 32)
            .mapToObj(i -> new int[] {0x9e3779b9 * (i + 1), 0x85ebca6b * (i + 7), i / 33, i % 33})
            .toArray(int[][]::new);
    String body =
        "put(bitfieldExtract(U(0), I(2), I(3))); put(bitfieldExtract(I(0), I(2), I(3))); put(bitfieldInsert(U(0), U(1), I(2), I(3)));";
    int[][] results = RowShader.of(body).run(rows, 3);
    for (int i = 0; i < rows.length; i++) {
      int offset = rows[i][2];
      int count = rows[i][3];
      long field = ((1L << count) - 1) << offset;
      long value = (rows[i][0] & field) >> offset;
      assertThat(results[i])
          .as("%d bits from %d", count, offset)
          .containsExactly(
              (int) value,
              count == 0 ? 0 : wrap(value, count, true).intValue(),
              (int) ((rows[i][0] & ~field) | (((long) rows[i][1] << offset) & field)));
    }
  }

  @Test
  void integersConvertToTheNearestFloat() {
    String body =
        "put(float(I(0))); put(float(U(0))); put(float(int64_t(L(0)))); put(float(L(0))); put(float(int8_t(I(0)))); put(double(L(0))); put(double(int64_t(L(0))));";
    int[][] rows = Numbers.integers(2);
    int[][] results = RowShader.of(body).run(rows, 9);
    for (int i = 0; i < rows.length; i++) {
      int a = rows[i][0];
      long wide = join(rows[i], 0);
      BigInteger unsigned = wrap(wide, 64, false);
      assertThat(results[i])
          .as("%#x", wide)
          .startsWith(
              bits(
                  (float) a,
                  (float) Integer.toUnsignedLong(a),
                  (float) wide,
                  unsigned.floatValue(),
                  (byte) a));
      assertThat(Double.longBitsToDouble(join(results[i], 5))).isEqualTo(unsigned.doubleValue());
      assertThat(Double.longBitsToDouble(join(results[i], 7))).isEqualTo((double) wide);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"int8", "uint16", "int32", "uint32", "int64", "uint64"})
  void floatsTruncateAndSaturate(String type) {
    int width = Integer.parseInt(type.replaceAll("\\D", ""));
    boolean signed = type.startsWith("i");
    BigInteger end = BigInteger.ONE.shiftLeft(signed ? width - 1 : width);
    int[][] rows =
        Numbers.rows(
            2000,
            random ->
                new int[] {
                  bits(
                      Math.scalb(
                          random.nextInt(4) == 0 ? 1 : random.nextDouble(-1, 1),
                          random.nextInt(70)))
                });
    rows[0][0] = bits(Double.NaN);
    int[][] results =
        RowShader.of(
                "put(uint64_t(T(F(0)))); put(uint64_t(T(double(F(0)))));".replace("T", type + "_t"))
            .run(rows, 4);
    for (int i = 0; i < rows.length; i++) {
      BigInteger whole = i == 0 ? BigInteger.ZERO : new BigDecimal(real(rows[i][0])).toBigInteger();
      long expected =
          whole
              .min(end.subtract(BigInteger.ONE))
              .max(signed ? end.negate() : BigInteger.ZERO)
              .longValue();
      assertThat(new long[] {join(results[i], 0), join(results[i], 2)})
          .as("%s", real(rows[i][0]))
          .containsOnly(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({"SDot, true, true", "UDot, false, false", "SUDot, true, false"})
  void packedDotProductsSaturateOnlyTheSum(String op, boolean firstSigned, boolean secondSigned) {
    int[][] rows = Numbers.integers(3);
    int[][] plain =
        RowShader.assemble("", "%result = Op" + op + " %uint %a %b PackedVectorFormat4x8Bit")
            .run(rows, 1);
    int[][] added =
        RowShader.assemble(
                "", "%result = Op" + op + "AccSat %uint %a %b %c PackedVectorFormat4x8Bit")
            .run(rows, 1);
    for (int i = 0; i < rows.length; i++) {
      long dot = 0;
      for (int shift = 0; shift < 32; shift += 8) {
        dot +=
            wrap(rows[i][0] >> shift, 8, firstSigned)
                .multiply(wrap(rows[i][1] >> shift, 8, secondSigned))
                .longValue();
      }
      long sum = dot + wrap(rows[i][2], 32, firstSigned).longValue();
      assertThat(plain[i][0]).isEqualTo((int) dot);
      assertThat(added[i][0])
          .isEqualTo(
              (int)
                  Math.max(
                      Integer.MIN_VALUE,
                      Math.min(sum, firstSigned ? Integer.MAX_VALUE : 0xffffffffL)));
    }
  }

  @Test
  void remainderHasTheSignOfTheDividend() {
    int[][] rows = {{-7, 3, 0}, {7, -3, 0}, {Integer.MIN_VALUE, -1, 0}};
    assertThat(RowShader.assemble("", "%result = OpSRem %uint %a %b").run(rows, 1))
        .isDeepEqualTo(new int[][] {{-1}, {1}, {0}});
  }
}
