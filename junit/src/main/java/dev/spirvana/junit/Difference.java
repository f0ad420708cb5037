package dev.spirvana.junit;

import dev.spirvana.Picture;

/**
 * How two pictures of one size differ, at 8 bits for each channel.
 *
 * @param count the pixels in which a channel is past the tolerance
 * @param worst the number of the first pixel, row by row, that differs most
 * @param picture red where pixels differ, the brighter the more, over a dim copy of the expected
 *     one
 */
record Difference(int count, int worst, Picture picture) {
  private static final int OPAQUE = 0xff000000;

  static Difference between(Picture expected, Picture actual, int tolerance) {
    int[] wanted = expected.toArgb();
    int[] got = actual.toArgb();
    int[] marks = new int[got.length];
    int count = 0;
    int worst = 0;
    int largest = 0;
    for (int i = 0; i < got.length; i++) {
      int distance = distance(wanted[i], got[i]);
      if (distance > largest) {
        largest = distance;
        worst = i;
      }
      if (distance > tolerance) {
        count++;
        marks[i] = OPAQUE | ((128 + distance / 2) << 16);
      } else {
        marks[i] = OPAQUE | (channel(wanted[i], 8) / 4 * 0x010101);
      }
    }
    return new Difference(count, worst, Picture.ofArgb(actual.width(), actual.height(), marks));
  }

  private static int distance(int one, int other) {
    int distance = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += 8) {
      distance = Math.max(distance, Math.abs(channel(one, shift) - channel(other, shift)));
    }
    return distance;
  }

  private static int channel(int argb, int shift) {
    return (argb >>> shift) & 0xff;
  }

  int x() {
    return worst % picture.width();
  }

  int y() {
    return worst / picture.width();
  }

  /** The red, green, blue and alpha of the worst pixel in one of the two pictures. */
  String worstIn(Picture one) {
    int argb = one.toArgb()[worst];
    return "rgba("
        + channel(argb, 16)
        + ", "
        + channel(argb, 8)
        + ", "
        + channel(argb, 0)
        + ", "
        + channel(argb, 24)
        + ")";
  }
}
