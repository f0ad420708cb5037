package dev.spirvana.semantics;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Exponentials;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;

/**
 * Circular and hyperbolic functions of floats, within Vulkan's error bounds. The polynomials are
 * minimax fits.
 */
final class Trigonometry {
  /**
   * (sin r / r - 1) / r^2 in r^2, for r up to just over pi / 2; sin r is off by at most 5.4e-9 of
   * r.
   */
  private static final double[] SINE = {-0.1666666, 0.00833307329, -0.000198099103, 2.60605977e-06};

  /** (atan t / t - 1) / t^2 in t^2, for t up to 1; off by at most 1.5e-8 of t. */
  private static final double[] ARC_TANGENT = {
    -0.33333167,
    0.199941372,
    -0.142142089,
    0.106789394,
    -0.0758057612,
    0.0435535151,
    -0.0165811688,
    0.00297458655
  };

  /** (sinh x / x - 1) / x^2 in x^2, for x up to 1; off by at most 2.6e-8 of x. */
  private static final double[] HYPERBOLIC_SINE = {0.166667182, 0.00833021142, 0.000203774044};

  private static final float PI_HIGH = (float) Math.PI;
  private static final double LN2 = 0.6931471805599453;

  private Trigonometry() {}

  /** {@code x + x^3 * polynomial(x^2)}. */
  private static Real odd(Real x, double[] coefficients) {
    Real square = x.times(x);
    return Exponentials.polynomial(square, coefficients).times(square).fma(x, x);
  }

  static Real sin(Real x) {
    Real shifted = x.fma(1 / Math.PI, Exponentials.ROUNDER);
    return sineAround(x, shifted.minus(Exponentials.ROUNDER), shifted.bits());
  }

  static Real cos(Real x) {
    Real shifted = x.fma(1 / Math.PI, 0.5).plus(Exponentials.ROUNDER);
    return sineAround(x, shifted.minus(Exponentials.ROUNDER).minus(0.5), shifted.bits());
  }

  /**
   * The sine of x less so many half turns, negated if {@code parity} is odd. Never past 1, however
   * large x is.
   */
  private static Real sineAround(Real x, Real halfTurns, Int parity) {
    Real rest =
        halfTurns.fma(x.constant(PI_HIGH - Math.PI), halfTurns.fma(x.constant(-PI_HIGH), x));
    Real sine = odd(rest, SINE);
    // The last float below 1 is taken for 1, which makes the peaks exact.
    Real size = sine.abs();
    Real bounded = size.greaterThan(1 - 0x1p-23).select(x.constant(1), size);
    Int sign = sine.bits().xor(parity.shiftLeft(31)).xor(size.bits());
    return bounded.bits().xor(sign).asReal();
  }

  static Real tan(Real x) {
    return sin(x).over(cos(x));
  }

  static Real atan2(Real y, Real x) {
    Bool steep = x.abs().lessThan(y.abs());
    Real small = steep.select(x.abs(), y.abs());
    Real large = steep.select(y.abs(), x.abs());
    Real ratio =
        small
            .equalTo(large)
            .select(large.equalTo(0).select(large, x.constant(1)), small.over(large));
    Real octant = odd(ratio, ARC_TANGENT);
    Real quadrant = steep.select(x.constant(Math.PI / 2).minus(octant), octant);
    return x.bits()
        .lessThan(0)
        .select(x.constant(Math.PI).minus(quadrant), quadrant)
        .timesSignOf(y);
  }

  static Real asin(Real x) {
    return atan2(x, otherSide(x));
  }

  static Real acos(Real x) {
    return atan2(otherSide(x), x);
  }

  private static Real otherSide(Real x) {
    return x.negate()
        .fma(x, x.constant(1))
        .sqrt()
        .undefinedIf(() -> x.abs().greaterThan(1), "asin or acos of a number outside -1 to 1");
  }

  /** Half of e^|x|, which overflows later than the whole. */
  private static Real halfExp(Real x) {
    return Exponentials.exp2(x.abs().fma(1 / LN2, -1));
  }

  static Real sinh(Real x) {
    Real half = halfExp(x);
    return x.abs()
        .lessThan(1)
        .select(odd(x, HYPERBOLIC_SINE), half.minus(x.constant(0.25).over(half)).timesSignOf(x));
  }

  static Real cosh(Real x) {
    Real half = halfExp(x);
    return half.plus(x.constant(0.25).over(half));
  }

  static Real tanh(Real x) {
    Real square = Exponentials.exp2(x.abs().times(2 / LN2));
    Real far = x.constant(1).minus(x.constant(2).over(square.plus(1))).timesSignOf(x);
    Real sinh = odd(x, HYPERBOLIC_SINE);
    return x.abs().lessThan(1).select(sinh.over(sinh.fma(sinh, x.constant(1)).sqrt()), far);
  }

  static Real asinh(Real x) {
    Real size = x.abs();
    Real square = x.times(x);
    return logOfTwiceIfLarge(size, size.plus(square.over(square.plus(1).sqrt().plus(1))))
        .timesSignOf(x);
  }

  static Real acosh(Real x) {
    Real excess = x.minus(1);
    Real result = logOfTwiceIfLarge(x, excess.plus(excess.sqrt().times(x.plus(1).sqrt())));
    return result.undefinedIf(() -> x.lessThan(1), "acosh of a number below 1");
  }

  static Real atanh(Real x) {
    Real size = x.abs();
    Real result =
        logOfOnePlus(size.plus(size).over(x.constant(1).minus(size))).times(0.5).timesSignOf(x);
    return result.undefinedIf(
        () -> x.constant(1).atMost(size), "atanh of a number that is not between -1 and 1");
  }

  /** The logarithm of {@code 1 + t} or, where x is so large that t overflows, of 2x. */
  private static Real logOfTwiceIfLarge(Real x, Real t) {
    Bool large = x.greaterThan(0x1p24);
    Real log = logOfOnePlus(large.select(x, t));
    return large.select(log.plus(LN2), log);
  }

  /** Adds back what rounding {@code 1 + t} lost. */
  private static Real logOfOnePlus(Real t) {
    Real sum = t.plus(1);
    return Exponentials.log(sum)
        .plus(t.lessThan(1).select(t.minus(sum.minus(1)).over(sum), t.constant(0)));
  }
}
