package dev.spirvana.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.batch.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SmallFloatsTest {
  /** Every half, and the floats on and beside each tie between two of them. */
  @Test
  void roundingInOneStepGivesTheBitsOfTwo() {
    int[] floats =
        IntStream.range(0, 1 << 20)
            .flatMap(i -> IntStream.of((i << 12) - 1, i << 12, (i << 12) + 1))
            .toArray();
    int[] halves = map(floats, x -> SmallFloats.toHalf(x.asReal()));
    int[] inTwo = map(halves, x -> SmallFloats.fromHalf(x).bits());
    int[] inOne = map(floats, x -> SmallFloats.fromHalf(SmallFloats.toHalf(x.asReal())).bits());
    assertThat(Arrays.mismatch(withoutPayloads(inOne), withoutPayloads(inTwo))).isEqualTo(-1);
  }

  private static int[] map(int[] words, UnaryOperator<Int> function) {
    return new Formula(1, in -> List.of(function.apply(in.get(0)))).apply(words);
  }

  private static int[] withoutPayloads(int[] floats) {
    return Arrays.stream(floats).map(x -> Float.floatToIntBits(Float.intBitsToFloat(x))).toArray();
  }
}
