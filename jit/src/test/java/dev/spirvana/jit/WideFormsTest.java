package dev.spirvana.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Wide;
import dev.spirvana.program.Invocation;
import dev.spirvana.program.Runner;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The 64-bit primitives as kernels compute them, against their definitions. */
class WideFormsTest {
  private static final int LANES = 64;
  private static final long[] EDGES =
      LongStream.concat(
              Arrays.stream(
                      new double[] {
                        0,
                        0.25,
                        0.5,
                        1,
                        1.5,
                        2.5,
                        0x1p52 - 0.5,
                        0x1p52,
                        0x1p52 + 1,
                        0x1p63,
                        Double.MIN_VALUE,
                        Double.MAX_VALUE,
                        Double.POSITIVE_INFINITY,
                        Double.NaN
                      })
                  .mapToLong(Double::doubleToRawLongBits)
                  .flatMap(bits -> LongStream.of(bits, bits | Long.MIN_VALUE)),
              LongStream.of(
                  -1,
                  0x7fffff,
                  0x7f7fffff,
                  0x7f800000,
                  0xffc00000L,
                  0x80000000L,
                  (1L << 53) + 1,
                  Long.MAX_VALUE))
          .toArray();

  @ParameterizedTest
  @EnumSource(Wide.class)
  void vectorKernelsGiveTheDefinedBits(Wide op) {
    Batch batch = new Batch(LANES);
    int[] results = new int[2 * LANES];
    batch.setRegion(Batch.FIRST_HOST, Region.local(results));
    Runner runner =
        new Expressions(LANES, invocation -> store(op, invocation))
            .on(Jit.eager())
            .newRunner(batch);
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < 40; round++) {
      long[][] in = new long[3][LANES];
      for (int k = 0; k < in.length; k++) {
        for (int lane = 0; lane < LANES; lane++) {
          long word = round % 2 == 0 ? EDGES[random.nextInt(EDGES.length)] : random.nextLong();
          in[k][lane] = word;
          batch.input(2 * k)[lane] = (int) word;
          batch.input(2 * k + 1)[lane] = (int) (word >> 32);
        }
      }
      runner.run(LANES);
      for (int lane = 0; lane < LANES; lane++) {
        assertThat(withoutPayload(op, Wide.join(results[lane], results[LANES + lane])))
            .as("%s of %#x, %#x, %#x", op, in[0][lane], in[1][lane], in[2][lane])
            .isEqualTo(withoutPayload(op, op.apply(in[0][lane], in[1][lane], in[2][lane])));
      }
    }
  }

  private static void store(Wide op, Invocation invocation) {
    Builder builder = invocation.builder();
    int arity = op == Wide.DFMA ? 3 : op.name().matches("D(ADD|SUB|MUL|LT|LE|EQ)|.*DIV") ? 2 : 1;
    Node[] words = new Node[2 * arity];
    Arrays.setAll(words, i -> builder.input(i).node());
    Node low = builder.node(op, words);
    Address result = builder.address(builder.integer(Batch.FIRST_HOST), builder.lane());
    result.store(invocation.active(), builder.word(low));
    result.plus(LANES).store(invocation.active(), builder.word(builder.node(Basic.HIGH, low)));
  }

  private static long withoutPayload(Wide op, long bits) {
    return op == Wide.D2F
        ? Float.floatToIntBits(Float.intBitsToFloat((int) bits))
        : op.name().matches("D(ADD|SUB|MUL|DIV|FMA|SQRT|FLOOR|ROUND_EVEN)|F2D")
            ? Double.doubleToLongBits(Double.longBitsToDouble(bits))
            : bits;
  }
}
