package dev.spirvana.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.ir.Int;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sweeps in scalar and in vector code, against plain loops. */
class SweepTest {
  private static final int ROWS = 40;
  private static final int PITCH = 101;
  private static final int SPANS = 0;
  private static final int WORDS = 1;

  /** Adds its column to each word of a row's span, and with one vector counts the odd sums. */
  private static Sweep adding(int columns) {
    return new Sweep(
        columns,
        row -> {
          Int x =
              row.columns(
                  row.read(SPANS, row.number()),
                  row.read(SPANS, row.number().plus(ROWS)),
                  row.parameter(0));
          Int origin = row.number().times(PITCH);
          Int old = row.load(WORDS, origin);
          row.store(WORDS, origin, row.inside().select(old.plus(x), old));
          if (columns == 1) {
            row.count(1, row.inside().and(old.plus(x).and(1).nonZero()));
          }
        });
  }

  @ParameterizedTest
  @CsvSource({"1,false", "1,true", "16,true", "32,true", "32,false"})
  void eachColumnOfEachSpanIsTakenOnce(int columns, boolean vectors) {
    Sweep sweep = adding(columns);
    Sweeper sweeper = new Sweeper(vectors);
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < 30; round++) {
      int limit = random.nextInt(1, PITCH + 1);
      int first = random.nextInt(ROWS);
      int end = random.nextInt(first, ROWS + 1);
      int[] spans = new int[2 * ROWS];
      int[] words = random.ints((long) ROWS * PITCH).toArray();
      int[] expected = words.clone();
      int odd = 0;
      for (int row = first; row < end; row++) {
        spans[row] = random.nextInt(limit + 1);
        spans[ROWS + row] = random.nextInt(spans[row], limit + 1);
        for (int x = spans[row]; x < spans[ROWS + row]; x++) {
          expected[row * PITCH + x] += x;
          odd += expected[row * PITCH + x] & 1;
        }
      }

      sweeper.setRegion(SPANS, spans);
      sweeper.setRegion(WORDS, words);
      sweeper.setParameter(0, limit);
      sweeper.run(sweep, first, end, limit);

      assertThat(words).as("up to column %d", limit).isEqualTo(expected);
      assertThat(sweeper.takeCount(1)).isEqualTo(columns == 1 ? odd : 0);
    }
  }
}
