package dev.spirvana.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.interpreter.Interpreter;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.jit.internal.kernel.VectorApi;
import dev.spirvana.program.Engine;
import dev.spirvana.program.Executable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Shuffles from lanes that are known ahead, which kernels make in registers. */
class PermutationTest {
  private static final int LANES = 96;

  /** The lane to read from, as a formula and as plain Java. */
  record Source(String name, UnaryOperator<Int> formula, IntUnaryOperator plain) {
    @Override
    public String toString() {
      return name;
    }
  }

  static List<Source> sources() {
    return List.of(
        new Source("xor 4", id -> id.xor(4), id -> id ^ 4),
        new Source("xor 8", id -> id.xor(8), id -> id ^ 8),
        new Source("xor 21", id -> id.xor(21), id -> id ^ 21),
        new Source("up 1", id -> id.minus(1), id -> id - 1),
        new Source("down 11", id -> id.plus(11), id -> id + 11),
        new Source("broadcast", id -> id.constant(19), id -> 19),
        new Source("first of eight", id -> id.and(7), id -> id & 7),
        new Source("stride", id -> id.times(7), id -> id * 7));
  }

  @ParameterizedTest
  @MethodSource("sources")
  void eachLaneGetsItsSourcesWord(Source source) {
    Expressions shuffle =
        new Expressions(
            LANES,
            invocation -> {
              Builder builder = invocation.builder();
              Int from = source.formula.apply(builder.lane().and(Batch.SUBGROUP - 1));
              builder
                  .address(builder.integer(Batch.FIRST_HOST), builder.lane())
                  .store(invocation.active(), builder.input(0).plus(1).fromLane(from).plus(1));
            });
    int[] expected = new int[LANES];
    Arrays.setAll(
        expected, lane -> 3 * ((lane & -32) + (source.plain.applyAsInt(lane & 31) & 31)) + 2);

    for (Engine engine : List.of(new Interpreter(), Jit.eager(), Jit.eagerScalar())) {
      Batch batch = new Batch(LANES);
      int[] results = new int[LANES];
      Arrays.setAll(batch.input(0), lane -> 3 * lane);
      batch.setRegion(Batch.FIRST_HOST, Region.local(results));
      Executable executable = shuffle.on(engine);
      executable.newRunner(batch).run(LANES);

      assertThat(results).as(executable.tier()).isEqualTo(expected);
      assertThat(executable.explain().contains("PERMUTE"))
          .isEqualTo(engine.equals(Jit.eager()) && VectorApi.LANES > 1);
    }
  }
}
