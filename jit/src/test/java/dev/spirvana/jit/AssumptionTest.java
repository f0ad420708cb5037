package dev.spirvana.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.jit.internal.graph.Assumption;
import dev.spirvana.jit.internal.kernel.VectorApi;
import dev.spirvana.program.Engine;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Invocation;
import dev.spirvana.program.Runner;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Floors are quicker while their arguments are small, and as right when one is not. */
class AssumptionTest {
  private static final int LANES = 64;
  private static final float[] SMALL = {
    0f,
    -0f,
    0.5f,
    -0.5f,
    1.5f,
    -2.5f,
    1,
    -1,
    -1e-30f,
    Float.MIN_VALUE,
    -Float.MIN_VALUE,
    0.99999994f,
    -0.3f,
    70000.25f
  };

  private final int[] results = new int[5 * LANES];
  private final Batch batch = new Batch(LANES);

  /** Counts its runs in the last row, after one floor and before another. */
  private static void storeParts(Invocation invocation) {
    Builder builder = invocation.builder();
    Address row = builder.address(builder.integer(Batch.FIRST_HOST), builder.lane());
    Real x = builder.input(0).asReal();
    List<Int> parts =
        List.of(x.floor().bits(), x.minus(x.floor()).max(0).bits(), x.floor().toInt());
    for (int i = 0; i < parts.size(); i++) {
      row.plus(i * LANES).store(invocation.active(), parts.get(i));
    }
    row.plus(4 * LANES).store(invocation.active(), row.plus(4 * LANES).load().plus(1));
    row.plus(3 * LANES).store(invocation.active(), x.times(0x1p30).floor().toInt());
  }

  private void check(Runner runner, IntFunction<Float> argument) {
    Arrays.setAll(batch.input(0), lane -> Float.floatToRawIntBits(argument.apply(lane)));
    Arrays.fill(results, 0);
    runner.run(LANES);
    for (int lane = 0; lane < LANES; lane++) {
      float x = Float.intBitsToFloat(batch.input(0)[lane]);
      float floor = (float) StrictMath.floor(x);
      assertThat(Float.floatToIntBits(Float.intBitsToFloat(results[lane])))
          .as("%s", x)
          .isEqualTo(Float.floatToIntBits(floor));
      assertThat(
              List.of(
                  results[LANES + lane],
                  results[2 * LANES + lane],
                  results[3 * LANES + lane],
                  results[4 * LANES + lane]))
          .as("%s", x)
          .containsExactly(
              Float.floatToIntBits(x - floor > 0 ? x - floor : 0),
              (int) floor,
              (int) StrictMath.floor(x * 0x1p30f),
              1);
    }
  }

  @Test
  void anArgumentThatTurnsOutTheSameInAllLanesIsTestedToo() {
    Expressions shuffled =
        new Expressions(
            LANES,
            invocation -> {
              Builder builder = invocation.builder();
              Real x = builder.parameter(0).fromLane(builder.lane().xor(8)).asReal();
              builder
                  .address(builder.integer(Batch.FIRST_HOST), builder.lane())
                  .store(invocation.active(), x.floor().toInt());
            });
    batch.setRegion(Batch.FIRST_HOST, Region.local(results));
    batch.parameters()[0] = Float.floatToRawIntBits(8388609f);
    shuffled.on(Jit.eager()).newRunner(batch).run(LANES);
    assertThat(results[0]).isEqualTo(8388609);
  }

  @ParameterizedTest
  @ValueSource(floats = {37.5f, -1000.25f, 3e6f, 1e9f})
  void aMultipleOfAFractionIsTestedOnlyIfItMayBeLarge(float factor) {
    Expressions hash =
        new Expressions(
            LANES,
            invocation -> {
              Builder builder = invocation.builder();
              Real x = builder.input(0).asReal();
              Real scaled = x.minus(x.floor()).times(factor);
              builder
                  .address(builder.integer(Batch.FIRST_HOST), builder.lane())
                  .store(invocation.active(), scaled.minus(scaled.floor()).bits());
            });
    batch.setRegion(Batch.FIRST_HOST, Region.local(results));
    Arrays.setAll(batch.input(0), lane -> Float.floatToRawIntBits(SMALL[lane % SMALL.length]));
    Executable executable = hash.on(Jit.eager());
    executable.newRunner(batch).run(LANES);

    for (int lane = 0; lane < SMALL.length; lane++) {
      float scaled = (SMALL[lane] - (float) Math.floor(SMALL[lane])) * factor;
      assertThat(results[lane])
          .isEqualTo(Float.floatToRawIntBits(scaled - (float) Math.floor(scaled)));
    }
    assertThat(executable.explain().split("SMALL", -1))
        .hasSize(VectorApi.LANES == 1 ? 1 : Math.abs(factor) < 1e6 ? 2 : 3);
  }

  @ParameterizedTest
  @ValueSource(
      floats = {
        4194303.5f,
        -0x1.fffffep21f,
        4194304.5f,
        -4194304.5f,
        8388607.5f,
        -3e9f,
        1e30f,
        Float.NEGATIVE_INFINITY,
        Float.NaN
      })
  void aLargeArgumentRunsItsBatchOnceWithoutTheAssumption(float large) {
    for (Engine engine : List.of(Jit.eager(), Jit.tiered())) {
      Executable executable = new Expressions(LANES, AssumptionTest::storeParts).on(engine);
      executable.expect(Integer.MAX_VALUE);
      batch.setRegion(Batch.FIRST_HOST, Region.local(results));
      Runner runner = executable.newRunner(batch);
      SplittableRandom random = new SplittableRandom(1);
      check(runner, lane -> SMALL[lane % SMALL.length]);
      check(runner, lane -> (float) Math.scalb(random.nextDouble(-1, 1), random.nextInt(-30, 18)));
      if (engine.equals(Jit.eager()) && VectorApi.LANES > 1) {
        assertThat(executable.explain()).containsOnlyOnce("SMALL");
      }
      for (int batches = 0; batches < 40; batches++) {
        check(runner, lane -> lane == 37 ? large : lane / 7f);
        check(runner, lane -> lane / -7f);
      }
      if (!(Math.abs(large) < Assumption.LIMIT)) {
        assertThat(executable.explain()).doesNotContain("SMALL");
      }
      check(runner, lane -> SMALL[lane % SMALL.length]);
    }
  }
}
