package dev.spirvana.meaning;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Operands for tests, and conversions that do not use the code under test. */
final class Numbers {
  private static final int[] EDGES = {
    0,
    1,
    -1,
    2,
    3,
    7,
    31,
    127,
    128,
    -128,
    255,
    0x7fff,
    0x8000,
    -0x8000,
    0xffff,
    0x1000001,
    0x7fffffff,
    0x80000000,
    0x80000001,
    0x55555555
  };

  private Numbers() {}

  static int bits(double value) {
    return Float.floatToIntBits((float) value);
  }

  static int[] bits(double... values) {
    return IntStream.range(0, values.length).map(i -> bits(values[i])).toArray();
  }

  static float real(int bits) {
    return Float.intBitsToFloat(bits);
  }

  static long join(int[] words, int low) {
    return (long) words[low + 1] << 32 | Integer.toUnsignedLong(words[low]);
  }

  static int[][] rows(int count, Function<SplittableRandom, int[]> row) {
    SplittableRandom random = new SplittableRandom(count);
    return IntStream.range(0, count).mapToObj(i -> row.apply(random)).toArray(int[][]::new);
  }

  /** Rows of floats that are spread evenly between two bounds. */
  static int[][] floats(int count, int width, double low, double high) {
    return rows(count, random -> bits(random.doubles(width, low, high).toArray()));
  }

  /** Rows of integers of all sizes, in which each pair of edge values comes first once. */
  static int[][] integers(int width) {
    SplittableRandom random = new SplittableRandom(width);
    List<int[]> rows = new ArrayList<>();
    for (int i = 0; i < 5 * EDGES.length * EDGES.length; i++) {
      int[] row = new int[width];
      for (int k = 0; k < width; k++) {
        row[k] =
            random.nextBoolean()
                ? EDGES[random.nextInt(EDGES.length)]
                : random.nextInt() >> (random.nextBoolean() ? 0 : random.nextInt(32));
      }
      if (i < EDGES.length * EDGES.length) {
        row[0] = EDGES[i / EDGES.length];
        row[1] = EDGES[i % EDGES.length];
      }
      rows.add(row);
    }
    return rows.toArray(new int[0][]);
  }

  /** The value of a float with five exponent bits and no sign. */
  static double smallFloat(int bits, int fractionBits) {
    int exponent = bits >> fractionBits;
    double fraction = Math.scalb((double) (bits % (1 << fractionBits)), -fractionBits);
    if (exponent == 31) {
      return fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    }
    return exponent == 0 ? Math.scalb(fraction, -14) : Math.scalb(1 + fraction, exponent - 15);
  }

  static double half(int bits) {
    return (bits < 0x8000 ? 1 : -1) * smallFloat(bits & 0x7fff, 10);
  }

  /** The value of the nearest half, ties to even. */
  static double nearestHalf(double value) {
    double unit = Math.scalb(1.0, Math.max(-14, Math.getExponent(value)) - 10);
    double rounded = Double.isFinite(value) ? Math.rint(value / unit) * unit : value;
    return Math.abs(rounded) > 65504 ? rounded * Double.POSITIVE_INFINITY : rounded;
  }
}
