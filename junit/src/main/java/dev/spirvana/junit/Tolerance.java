package dev.spirvana.junit;

import dev.spirvana.error.InvalidInputException;
import java.math.BigInteger;
import java.util.Optional;

/**
 * How far a number may be from the expected one: within either bound will do. The expected number
 * is first rounded to the type of the actual one. A NaN or an infinity only matches its like.
 *
 * @param absolute the greatest difference
 * @param ulps the greatest number of steps from one representable number to the next
 */
public record Tolerance(double absolute, long ulps) {
  static final Tolerance EXACT = new Tolerance(0, 0);

  public Tolerance {
    if (Double.isNaN(absolute) || absolute < 0 || ulps < 0) {
      throw new InvalidInputException(
          "a tolerance is 0 or more, not " + (ulps < 0 ? ulps + " ULPs" : absolute));
    }
  }

  /**
   * Accepts what either accepts: {@code ulps(4).or(absolute(1e-7))} also suits results near zero.
   */
  public Tolerance or(Tolerance other) {
    return new Tolerance(Math.max(absolute, other.absolute), Math.max(ulps, other.ulps));
  }

  /** Empty if a number is close enough; otherwise how it misses. */
  Optional<String> miss(Number actual, Number expected) {
    double got = actual.doubleValue();
    double wanted = actual instanceof Float ? expected.floatValue() : expected.doubleValue();
    String miss =
        "expected "
            + (actual instanceof Float ? Float.toString((float) wanted) : expected.toString());
    if (!Double.isFinite(got) || !Double.isFinite(wanted)) {
      return Double.compare(got, wanted) == 0 ? Optional.empty() : Optional.of(miss);
    }
    if (!isReal(actual)) {
      double distance =
          isReal(expected)
              ? Math.abs(got - wanted)
              : whole(actual).subtract(unsignedLike(actual, expected)).abs().doubleValue();
      return distance <= Math.max(absolute, (double) ulps) ? Optional.empty() : Optional.of(miss);
    }
    BigInteger steps = rank(actual, got).subtract(rank(actual, wanted)).abs();
    double distance = Math.abs(got - wanted);
    return distance <= absolute || steps.compareTo(BigInteger.valueOf(ulps)) <= 0
        ? Optional.empty()
        : Optional.of(miss + " (off by " + (float) distance + ", or " + steps + " ULPs)");
  }

  private static boolean isReal(Number number) {
    return !(number instanceof Long || number instanceof Integer || number instanceof BigInteger);
  }

  private static BigInteger whole(Number number) {
    return number instanceof BigInteger big ? big : BigInteger.valueOf(number.longValue());
  }

  /** Java writes a {@code uint} such as 0xff0000ff as a negative int. */
  private static BigInteger unsignedLike(Number actual, Number expected) {
    return expected instanceof Integer bits && actual.longValue() > Integer.MAX_VALUE
        ? BigInteger.valueOf(Integer.toUnsignedLong(bits))
        : whole(expected);
  }

  /** A number's position among those of a type, counted from zero. */
  private static BigInteger rank(Number type, double value) {
    long magnitude =
        type instanceof Float
            ? Float.floatToIntBits((float) Math.abs(value))
            : Double.doubleToLongBits(Math.abs(value));
    return BigInteger.valueOf(value < 0 ? -magnitude : magnitude);
  }

  @Override
  public String toString() {
    String steps = ulps + " ULPs";
    return ulps == 0
        ? Double.toString(absolute)
        : absolute == 0 ? steps : absolute + " or " + steps;
  }
}
