package dev.spirvana.meaning;

import static dev.spirvana.meaning.Numbers.bits;
import static dev.spirvana.meaning.Numbers.real;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The functions on floats, against StrictMath and within Vulkan's bounds on their errors. */
class GlslFunctionsTest {
  private static final double INFINITY = Double.POSITIVE_INFINITY;
  private static final double MAX = Float.MAX_VALUE;
  private static final double TINY = Float.MIN_NORMAL;
  private static final double[] EDGES = {
    0,
    TINY,
    Float.MIN_VALUE,
    1e-20,
    0x1p-12,
    Math.nextDown(0.5f),
    0.5,
    Math.nextDown(1f),
    1,
    Math.nextUp(1f),
    1.5,
    2,
    2.5,
    Math.PI / 2,
    Math.PI,
    88,
    127,
    0x1p23 - 0.5,
    0x1p23,
    0x1p23 + 1,
    0x1p31,
    1e20,
    MAX,
    INFINITY
  };

  /** The bound takes the argument and the true result. */
  record Unary(
      String glsl, DoubleUnaryOperator exact, double low, double high, DoubleBinaryOperator bound) {
    @Override
    public String toString() {
      return glsl;
    }
  }

  private static DoubleBinaryOperator ulps(double count) {
    return (x, y) -> count * Math.ulp((float) y);
  }

  private static Unary exact(String glsl, DoubleUnaryOperator function) {
    return new Unary(glsl, function, -INFINITY, INFINITY, ulps(0.5));
  }

  static Stream<Unary> functions() {
    DoubleBinaryOperator ofExp = (x, y) -> (3 + 2 * Math.abs(x)) * Math.ulp((float) y);
    DoubleBinaryOperator ofLog = (x, y) -> x >= 0.5 && x <= 2 ? 0x1p-21 : 3 * Math.ulp((float) y);
    return Stream.of(
        exact("round(x)", StrictMath::rint),
        exact("roundEven(x)", StrictMath::rint),
        exact("trunc(x)", x -> x < 0 ? StrictMath.ceil(x) : StrictMath.floor(x)),
        exact("floor(x)", StrictMath::floor),
        exact("ceil(x)", StrictMath::ceil),
        exact("fract(x)", x -> x - StrictMath.floor(x)),
        exact("abs(x)", StrictMath::abs),
        exact("sign(x)", StrictMath::signum),
        exact("sqrt(x)", StrictMath::sqrt),
        exact("step(1.5, x)", x -> x < 1.5 ? 0 : 1),
        exact("clamp(x, -1.5, 2.0)", x -> Math.min(2, Math.max(-1.5, x))),
        exact("min(x, 0.5) + max(x, 2.0)", x -> Math.min(x, 0.5) + Math.max(x, 2)),
        exact("pow(x, 2.0)", x -> x * x),
        new Unary("radians(x)", StrictMath::toRadians, -MAX, MAX, ulps(2)),
        new Unary("degrees(x)", StrictMath::toDegrees, -1e30, 1e30, ulps(2)),
        new Unary("inversesqrt(x)", x -> 1 / StrictMath.sqrt(x), 0, INFINITY, ulps(2)),
        // Vulkan asks for less, and only from -pi to pi; shaders rely on far more.
        new Unary("sin(x)", StrictMath::sin, -1e4, 1e4, (x, y) -> 0x1p-21),
        new Unary("cos(x)", StrictMath::cos, -1e4, 1e4, (x, y) -> 0x1p-21),
        new Unary("tan(x)", StrictMath::tan, -1.57, 1.57, ulps(16)),
        new Unary("asin(x)", StrictMath::asin, -2, 2, ulps(8)),
        new Unary("acos(x)", StrictMath::acos, -2, 2, ulps(8)),
        new Unary("atan(x)", StrictMath::atan, -INFINITY, INFINITY, ulps(8)),
        new Unary("exp(x)", StrictMath::exp, -INFINITY, INFINITY, ofExp),
        new Unary("exp2(x)", x -> StrictMath.pow(2, x), -INFINITY, INFINITY, ulps(3)),
        new Unary("log(x)", StrictMath::log, TINY, INFINITY, ofLog),
        new Unary("log2(x)", x -> StrictMath.log(x) / StrictMath.log(2), TINY, INFINITY, ofLog),
        new Unary("sinh(x)", StrictMath::sinh, -INFINITY, INFINITY, ofExp),
        new Unary("cosh(x)", StrictMath::cosh, -INFINITY, INFINITY, ofExp),
        new Unary("tanh(x)", StrictMath::tanh, -INFINITY, INFINITY, ulps(8)),
        new Unary("asinh(x)", GlslFunctionsTest::asinh, -INFINITY, INFINITY, ulps(16)),
        new Unary("acosh(x)", x -> asinh(StrictMath.sqrt(x * x - 1)), 1, INFINITY, ulps(16)),
        new Unary(
            "atanh(x)", x -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2, -1, 1, ulps(16)));
  }

  private static double asinh(double x) {
    return Double.isInfinite(x)
        ? x
        : Math.copySign(StrictMath.log1p(Math.abs(x) + x * x / (1 + StrictMath.hypot(1, x))), x);
  }

  @ParameterizedTest
  @MethodSource("functions")
  void isWithinItsBound(Unary function) {
    DoubleStream everyMagnitude = IntStream.range(0, 8000).mapToDouble(i -> real(i * 267_383));
    DoubleStream moderate = IntStream.range(0, 4000).mapToDouble(i -> i * i / 120_000.0);
    int[][] rows =
        Stream.of(Arrays.stream(EDGES), everyMagnitude, moderate)
            .flatMapToDouble(sizes -> sizes.flatMap(x -> DoubleStream.of(x, -x)))
            .filter(x -> (float) x >= function.low() && (float) x <= function.high())
            .mapToObj(x -> new int[] {bits(x)})
            .toArray(int[][]::new);
    int[][] results = RowShader.of("float x = F(0); put(" + function.glsl() + ");").run(rows, 1);
    for (int i = 0; i < rows.length; i++) {
      double x = real(rows[i][0]);
      double exact = function.exact().applyAsDouble(x);
      check(rows[i], results[i][0], exact, function.bound().applyAsDouble(x, exact));
    }
  }

  /** Vulkan lets a result below the least normal float be flushed. */
  private static void check(int[] row, int result, double exact, double bound) {
    float actual = real(result);
    boolean close =
        Float.isFinite((float) exact)
            ? Math.abs(actual - exact) <= bound
                || Math.max(Math.abs(actual), Math.abs(exact)) < TINY
            : result == bits(exact);
    if (!close) {
      fail("at %s: %s, not %s", Arrays.stream(row).mapToObj(Numbers::real).toList(), actual, exact);
    }
  }

  @Test
  void wellKnownValuesAreExact() {
    String body =
        """
        float zero = F(0), one = F(1);
        put(vec4(cos(zero), exp(zero), cosh(zero), sin(radians(90 * one))));
        put(vec4(sin(zero), log(one), log2(one), acos(one)));
        put(vec4(pow(one, 7.3 * one), pow(2 * one, zero), pow(zero, 2.2 * one), cos(radians(180 * one))));
        put(vec4(log(zero), log(-one), pow(-one, 3 * one), pow(-one, 3.0)));
        """;
    assertThat(RowShader.of(body).runOnce(16, bits(0, 1)))
        .containsExactly(
            bits(
                1,
                1,
                1,
                1,
                0,
                0,
                0,
                0,
                1,
                1,
                0,
                -1,
                -INFINITY,
                Double.NaN,
                Double.NaN,
                Double.NaN));
  }

  @Test
  void powersOfTwoAreExact() {
    int[][] rows =
        IntStream.range(-126, 128).mapToObj(n -> bits(n, Math.scalb(1.0, n))).toArray(int[][]::new);
    assertThat(RowShader.of("put(log2(F(1))); put(exp2(F(0)));").run(rows, 2)).isDeepEqualTo(rows);
  }

  @Test
  void notANumberGoesThroughEveryApproximation() {
    String[] names =
        "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 log log2"
            .split(" ", -1);
    StringBuilder body = new StringBuilder();
    Arrays.stream(names).forEach(name -> body.append("put(" + name + "(F(0)));"));
    int[][] results =
        RowShader.of(body.toString()).run(new int[][] {{0x7fc00000}, {0xffc12345}}, names.length);
    assertThat(results[0]).containsOnly(bits(Double.NaN)).isEqualTo(results[1]);
  }

  @Test
  void functionsOfSeveralArgumentsAreWithinTheirBounds() {
    int[][] rows = Numbers.floats(4000, 3, -8, 8);
    String body =
        """
        float x = F(0), y = F(1), z = F(2);
        put(vec4(atan(x, y), pow(abs(x), y), fma(x, y, z), mix(x, y, z)));
        put(vec2(smoothstep(x, x + 3, y), mod(x, 1.5)));
        """;
    int[][] results = RowShader.of(body).run(rows, 6);
    for (int i = 0; i < rows.length; i++) {
      double x = real(rows[i][0]);
      double y = real(rows[i][1]);
      double z = real(rows[i][2]);
      double power = StrictMath.pow(Math.abs(x), y);
      double t = Math.min(1, Math.max(0, (y - x) / 3));
      check(rows[i], results[i][0], StrictMath.atan2(x, y), 8 * Math.ulp((float) Math.atan2(x, y)));
      check(
          rows[i],
          results[i][1],
          power,
          power * 0x1p-21 * (1 + Math.abs(y) + Math.abs(Math.log(power))));
      check(rows[i], results[i][2], Math.fma((float) x, (float) y, (float) z), 0);
      check(rows[i], results[i][3], x * (1 - z) + y * z, 2e-5);
      check(rows[i], results[i][4], t * t * (3 - 2 * t), 1e-6);
      check(rows[i], results[i][5], x - 1.5 * Math.floor(x / 1.5), 1e-6);
    }
  }

  @Test
  void atanKnowsItsQuadrantOnTheAxes() {
    double[] parts = {0, -0.0, 1, -1, INFINITY, -INFINITY};
    int[][] rows =
        IntStream.range(0, 36)
            .mapToObj(i -> bits(parts[i / 6], parts[i % 6]))
            .toArray(int[][]::new);
    int[][] results = RowShader.of("put(atan(F(0), F(1)));").run(rows, 1);
    for (int i = 0; i < rows.length; i++) {
      check(rows[i], results[i][0], StrictMath.atan2(parts[i / 6], parts[i % 6]), 5e-7);
    }
  }

  @Test
  void floatsComeApartAndGoTogetherExactly() {
    int[][] rows =
        Numbers.rows(
            4000,
            random ->
                new int[] {random.nextInt() >> random.nextInt(12), random.nextInt(-300, 300)});
    String body =
        "float whole; int e; put(modf(F(0), whole)); put(whole); put(frexp(F(0), e)); put(e); put(ldexp(F(0), I(1)));";
    int[][] results = RowShader.of(body).run(rows, 5);
    for (int i = 0; i < rows.length; i++) {
      double x = real(rows[i][0]);
      if (Double.isFinite(x) && x != 0) {
        int exponent = Math.getExponent(x) + 1;
        double whole = Math.copySign(x - x % 1, x);
        assertThat(results[i])
            .as("%s and %d", x, rows[i][1])
            .containsExactly(
                bits(x % 1),
                bits(whole),
                bits(Math.scalb(x, -exponent)),
                exponent,
                bits(Math.scalb(x, rows[i][1])));
      }
    }
  }

  @Test
  void doublesKeepTheirPrecision() {
    int[][] rows =
        Numbers.rows(
            2000,
            random -> {
              long x =
                  Double.doubleToLongBits(
                      Math.scalb(random.nextDouble(-1, 1), random.nextInt(-8, 60)));
              return new int[] {(int) x, (int) (x >> 32)};
            });
    String body =
        """
        double x = packDouble2x32(uvec2(U(0), U(1))); int e;
        put(floor(x)); put(ceil(x)); put(roundEven(x)); put(fract(x)); put(sqrt(x)); put(1 / x);
        put(fma(x, x, x)); put(min(x, 0.1lf)); put(frexp(x, e)); put(ldexp(x, -e)); put(sign(x));
        put(unpackDouble2x32(x).x); put(unpackDouble2x32(x).y);
        """;
    int[][] results = RowShader.of(body).run(rows, 24);
    for (int i = 0; i < rows.length; i++) {
      int[] result = results[i];
      double x = Double.longBitsToDouble(Numbers.join(rows[i], 0));
      double mantissa = Math.scalb(x, -Math.getExponent(x) - 1);
      assertThat(
              IntStream.range(0, 12)
                  .mapToDouble(k -> Double.longBitsToDouble(Numbers.join(result, 2 * k)))
                  .toArray())
          .containsExactly(
              Math.floor(x),
              Math.ceil(x),
              Math.rint(x),
              x - Math.floor(x),
              Math.sqrt(x),
              1 / x,
              Math.fma(x, x, x),
              Math.min(x, 0.1),
              mantissa,
              mantissa,
              Math.signum(x),
              x);
    }
  }

  @Test
  void minimumAndMaximumOfNumbersIgnoreNaN() {
    int[][] rows = {bits(Double.NaN, 2, 3), bits(1, Double.NaN, 3), bits(5, 2, 3)};
    String[] calls = {"NMin %x %y", "NMax %x %y", "NClamp %x %y %z"};
    double[][] expected = {{2, 1, 2}, {2, 1, 5}, {2, 1, 3}};
    for (int i = 0; i < calls.length; i++) {
      String code = "%r = OpExtInst %float %glsl " + calls[i] + "\n%result = OpBitcast %uint %r";
      assertThat(
              Arrays.stream(RowShader.assemble("", code).run(rows, 1))
                  .mapToInt(row -> row[0])
                  .toArray())
          .containsExactly(bits(expected[i]));
    }
  }

  @Test
  void geometryFollowsItsFormulas() {
    String body =
        """
        vec3 a = V3(0), n = V3(3);
        put(vec3(length(a), distance(a, n), dot(a, n))); put(cross(a, n)); put(normalize(a));
        put(faceforward(a, a, n)); put(faceforward(a, -a, n)); put(reflect(a, n));
        put(refract(vec3(0.8, 0, -0.6), n, 0.75)); put(refract(vec3(0.8, 0, -0.6), n, 1.5));
        """;
    assertClose(
        RowShader.of(body).runOnce(24, bits(2, 3, -6, 0, 0, 1)),
        7,
        Math.sqrt(62),
        -6,
        3,
        -2,
        0,
        2 / 7.0,
        3 / 7.0,
        -6 / 7.0,
        2,
        3,
        -6,
        -2,
        -3,
        6,
        2,
        3,
        6,
        0.6,
        0,
        -0.8,
        0,
        0,
        0);
  }

  @Test
  void matricesMultiplyAndInvert() {
    String body =
        """
        mat2x3 m = mat2x3(V3(0), V3(3));
        put(m * V2(0)); put(V3(0) * m); put((transpose(m) * m)[1]); put(outerProduct(V3(0), V2(3))[1]);
        mat4 big = mat4(V4(0), V4(4), V4(8), V4(12));
        put(vec3(determinant(mat2(big)), determinant(mat3(big)), determinant(big)));
        put(inverse(big) * (big * V4(0))); put(inverse(mat3(big)) * (mat3(big) * V3(0))); put(inverse(mat2(big))[1]);
        """;
    assertClose(
        RowShader.of(body).runOnce(22, bits(1, 2, 3, 4, 5, 6, 0, 1, 0, 0, 2, 1, 0, 0, 1, 3)),
        9,
        12,
        15,
        14,
        32,
        32,
        77,
        5,
        10,
        15,
        -4,
        -8,
        -20,
        1,
        2,
        3,
        4,
        1,
        2,
        3,
        1.25,
        -0.25);
  }

  private static void assertClose(int[] actual, double... expected) {
    assertThat(Arrays.stream(actual).mapToDouble(Numbers::real).toArray())
        .containsExactly(expected, within(1e-4));
  }

  @Test
  void packingRoundsAndClamps() {
    String body =
        """
        put(packUnorm4x8(V4(0))); put(packSnorm4x8(V4(0))); put(packUnorm2x16(V2(0)));
        put(packSnorm2x16(V2(2))); put(packHalf2x16(V2(2)));
        """;
    assertThat(RowShader.of(body).runOnce(5, bits(0.2, 7, -0.25, -3)))
        .containsExactly(0x0000ff33, 0x81e07f19, 0xffff3333, 0x8001e000, 0xc200b400);
    body =
        "put(unpackUnorm4x8(U(0))); put(unpackSnorm4x8(U(0))); put(unpackUnorm2x16(U(0))); put(unpackSnorm2x16(U(0)));";
    assertThat(RowShader.of(body).runOnce(12, 0x8000ff33))
        .containsExactly(
            bits(
                0.2,
                1,
                0,
                128 / 255.0,
                51 / 127.0,
                -1 / 127.0,
                0,
                -1,
                0xff33 / 65535.0,
                0x8000 / 65535.0,
                -205 / 32767.0,
                -1));
  }
}
