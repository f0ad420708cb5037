package dev.spirvana.benchmarks.compare;

import java.io.Serializable;
import java.util.Arrays;

/**
 * What a series of frames took. Times are in milliseconds.
 *
 * @param first from SPIR-V to the end of the first frame
 * @param median of the later half of the frames
 * @param slowest of the frames after the first; 0 if there are none
 * @param untilSteady of all the frames before the speed is within a tenth of the median
 */
record Timings(int frames, double first, double median, double slowest, double untilSteady)
    implements Serializable {
  /** So many frames are judged together, lest one lucky frame count as steady. */
  private static final int WINDOW = 5;

  private static final double NEAR = 1.1;

  static Timings of(double... frames) {
    int count = frames.length;
    double median = median(frames, count / 2, count);
    int steady = 1;
    while (steady < count / 2
        && Math.max(frames[steady], median(frames, steady, Math.min(count, steady + WINDOW)))
            > NEAR * median) {
      steady++;
    }
    return new Timings(
        count,
        frames[0],
        median,
        Arrays.stream(frames, 1, count).max().orElse(0),
        Arrays.stream(frames, 0, steady).sum());
  }

  static double median(double[] values, int from, int to) {
    double[] sorted = Arrays.stream(values, from, to).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
