package dev.spirvana.raster.internal;

import dev.spirvana.ir.Int;
import dev.spirvana.ir.Table;
import dev.spirvana.program.Harness;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Vulkan's standard sample positions, in sixteenths of a pixel. */
final class SamplePattern {
  /** Each pair of digits is the x and y of a sample. */
  private static final List<SamplePattern> STANDARD =
      Stream.of(
              "88",
              "cc 44",
              "62 e6 2a ae",
              "95 7b d9 53 3d 17 bf f1",
              "99 75 5a c7 36 ad db b3 6e 81 42 2c 08 f4 ef 10")
          .map(SamplePattern::new)
          .toList();

  private final int[] positions;
  private final Table table;

  private SamplePattern(String digits) {
    positions =
        Arrays.stream(digits.split(" ", -1)).mapToInt(pair -> Integer.parseInt(pair, 16)).toArray();
    table = new Table(positions);
  }

  static SamplePattern of(int samples) {
    return STANDARD.get(Integer.numberOfTrailingZeros(samples));
  }

  int count() {
    return positions.length;
  }

  /** From the pixel's edge, in subpixels. */
  int x(int sample) {
    return (positions[sample] >> 4) * (Corner.PIXEL / 16);
  }

  int y(int sample) {
    return (positions[sample] & 15) * (Corner.PIXEL / 16);
  }

  /** From the pixel's centre. */
  Harness.Position.Offset offset(Int sample) {
    Int position = sample.and(count() - 1).lookUp(table);
    return new Harness.Position.Offset(
        position.shiftRight(4).toFloat().fma(1 / 16.0, -0.5),
        position.and(15).toFloat().fma(1 / 16.0, -0.5));
  }
}
