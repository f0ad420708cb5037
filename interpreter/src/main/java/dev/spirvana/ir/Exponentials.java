package dev.spirvana.ir;

/**
 * Exponentials and logarithms of floats, within Vulkan's error bounds. The polynomials are minimax
 * fits. As Vulkan allows, subnormal arguments of a logarithm count as zero.
 */
public final class Exponentials {
  /** (2^f - 1) / f for f from -1/2 to 1/2; 2^f is off by at most 9.2e-8 of itself. */
  private static final double[] EXP2 = {
    0.693146978, 0.240222421, 0.0555073374, 0.00967151266, 0.00132647269
  };

  /** log2(1 + t) / t for 1 + t from the root of 1/2 to the root of 2; off by at most 2.5e-7. */
  private static final double[] LOG2 = {
    1.44269492,
    -0.721352487,
    0.480931162,
    -0.360263461,
    0.286868886,
    -0.248322839,
    0.235709566,
    -0.149733085
  };

  private static final int ROOT_HALF = 0x3f3504f3;
  private static final double LN2 = 0.6931471805599453;

  /** Adding it rounds a small float to an integer, which then stands in the low bits. */
  public static final double ROUNDER = 0x1.8p23;

  private Exponentials() {}

  /** Horner's scheme; the coefficients start with the constant term. */
  public static Real polynomial(Real x, double[] coefficients) {
    Real sum = x.constant(coefficients[coefficients.length - 1]);
    for (int i = coefficients.length - 2; i >= 0; i--) {
      sum = sum.fma(x, x.constant(coefficients[i]));
    }
    return sum;
  }

  /** Splits x into a whole part, which is added to the exponent field, and a fraction. */
  public static Real exp2(Real x) {
    Real bounded = x.max(-127).bits().min(x.constant(128).bits()).asReal();
    Real shifted = bounded.plus(ROUNDER);
    Real fraction = bounded.minus(shifted.minus(ROUNDER));
    Real power = polynomial(fraction, EXP2).fma(fraction, x.constant(1));
    return x.isNaN().select(x, power.bits().plus(shifted.bits().shiftLeft(23)).asReal());
  }

  /** Splits x into its exponent and a mantissa near 1. */
  public static Real log2(Real x) {
    Int shifted = x.bits().minus(ROOT_HALF);
    Real t = shifted.and(0x7fffff).plus(ROOT_HALF).asReal().minus(1);
    Real log = polynomial(t, LOG2).fma(t, shifted.shiftRightSigned(23).toFloat());
    Real ofSmall =
        x.lessThan(0).select(x.constant(Double.NaN), x.constant(Double.NEGATIVE_INFINITY));
    return x.lessThan(Float.MIN_NORMAL)
        .select(ofSmall, x.lessThan(Double.POSITIVE_INFINITY).select(log, x));
  }

  public static Real exp(Real x) {
    return exp2(x.times(1 / LN2));
  }

  public static Real log(Real x) {
    return log2(x).times(LN2);
  }

  /** NaN for a negative base. */
  public static Real pow(Real base, Real exponent) {
    return exp2(exponent.times(log2(base)));
  }
}
