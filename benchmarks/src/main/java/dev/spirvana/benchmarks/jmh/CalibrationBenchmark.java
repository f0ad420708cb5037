package dev.spirvana.benchmarks.jmh;

import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;

/** Plain Java that tells how fast the machine is now: vector arithmetic, then scattered reads. */
public class CalibrationBenchmark extends Defaults {
  private static final int LENGTH = 4096;
  private static final int PASSES = 64;

  private final float[] numbers = new float[LENGTH];
  private final int[] table = new Random(1).ints(LENGTH).toArray();

  @Benchmark
  public int loop() {
    int hash = 0;
    for (int pass = 0; pass < PASSES; pass++) {
      for (int i = 0; i < LENGTH; i++) {
        numbers[i] = numbers[i] * 0.5f + 1;
      }
      for (int i = 0; i < LENGTH; i++) {
        hash += table[table[i] & (LENGTH - 1)] ^ pass;
      }
    }
    return hash;
  }
}
