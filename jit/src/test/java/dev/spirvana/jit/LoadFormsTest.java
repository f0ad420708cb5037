package dev.spirvana.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.interpreter.Interpreter;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.jit.internal.graph.Flattener;
import dev.spirvana.jit.internal.graph.Optimizer;
import dev.spirvana.jit.internal.graph.Tree;
import dev.spirvana.jit.internal.graph.TreeBuilder;
import dev.spirvana.jit.internal.kernel.KernelCompiler;
import dev.spirvana.jit.internal.kernel.VectorApi;
import dev.spirvana.jit.internal.plan.Plan;
import dev.spirvana.jit.internal.plan.Planner;
import dev.spirvana.jit.internal.plan.Profile;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Program;
import dev.spirvana.program.Runner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each way to load, chosen on tidy indices and then given any, against the interpreter. */
class LoadFormsTest {
  private static final int LANES = 64;
  private static final int WORDS = 300;
  private static final int MEMORY = Batch.FIRST_HOST + 1;
  private static final int[] EDGES = {
    0,
    1,
    -1,
    -9,
    7,
    40,
    WORDS - 8,
    WORDS,
    1 << 30,
    Integer.MAX_VALUE - 3,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE
  };

  /** The parameters with which no clamp or bound of {@link #indices} takes effect. */
  private static final int[] TIDY = {2, 0, 200, 250, -1, 5};

  private static final List<IntBinaryOperator> LAYOUTS =
      List.of(
          (start, lane) -> start + lane,
          (start, lane) -> start,
          (start, lane) -> start + lane / 3,
          (start, lane) -> start + lane * 37 % 101,
          (start, lane) -> start - lane);

  /**
   * Indices as images and arrays make them, from a shift, two clamps, a bound, a flag and a row.
   */
  private static List<Address> indices(Builder builder) {
    Int shifted = builder.input(0).plus(builder.parameter(0));
    Int clamped = shifted.max(builder.parameter(1)).min(builder.parameter(2));
    Bool inside = shifted.below(builder.parameter(3)).and(builder.parameter(4).lessThan(0));
    Int row = builder.parameter(5);
    Function<Int, Address> at =
        index -> builder.address(builder.integer(MEMORY), index).immutable();
    return List.of(
        at.apply(builder.input(0)),
        at.apply(builder.input(1)),
        at.apply(clamped.plus(row)),
        at.apply(shifted.plus(row)).onlyIf(inside),
        at.apply(shifted.minUnsigned(builder.parameter(2))),
        at.apply(builder.lane().plus(row)));
  }

  private static Expressions loads(int... displacements) {
    return new Expressions(
        LANES,
        invocation -> {
          Builder builder = invocation.builder();
          List<Int> words = new ArrayList<>();
          for (Address address : indices(builder)) {
            Arrays.stream(displacements).forEach(by -> words.add(address.plus(by).load()));
          }
          Address results = builder.address(builder.integer(Batch.FIRST_HOST), builder.lane());
          for (int i = 0; i < words.size(); i++) {
            results.plus(i * LANES).store(invocation.active(), words.get(i));
          }
        });
  }

  /** The region mostly lies inside its array, so that a read past either end shows. */
  private static int[] run(
      Function<Batch, Runner> runners, IntUnaryOperator index, int[] parameters) {
    Batch batch = new Batch(LANES);
    int[] results = new int[18 * LANES];
    int margin = parameters[0] % 2 == 0 ? 40 : 0;
    int[] memory = IntStream.rangeClosed(1, WORDS + 2 * margin).toArray();
    batch.setRegion(Batch.FIRST_HOST, Region.local(results));
    batch.setRegion(MEMORY, new Region(memory, margin, 4 * WORDS, true));
    Arrays.setAll(batch.input(0), index);
    Arrays.setAll(
        batch.input(1),
        lane ->
            batch.input(0)[lane] + (lane % 29 == 28 && !Arrays.equals(parameters, TIDY) ? -4 : 1));
    System.arraycopy(parameters, 0, batch.parameters(), 0, parameters.length);
    runners.apply(batch).run(LANES);
    return results;
  }

  private static Plan trained(Expressions loads, IntBinaryOperator layout) {
    KernelCompiler compiler = new KernelCompiler(true, VectorApi.LANES);
    Program program = loads.program();
    Tree tree =
        TreeBuilder.build(
            Optimizer.optimize(Flattener.flatten(program), compiler.width() > 1, true));
    Profile profile = new Profile(VectorApi.LANES, false);
    run(
        Planner.sharedLoops(program, tree, profile, compiler)::newRunner,
        lane -> layout.applyAsInt(80, lane),
        TIDY);
    return Planner.withKernels(program, tree, profile, compiler);
  }

  static List<IntBinaryOperator> layouts() {
    return LAYOUTS.subList(0, 4);
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void anyIndicesGiveTheInterpretersWords(IntBinaryOperator training) {
    SplittableRandom random = new SplittableRandom(1);
    for (Expressions loads : List.of(loads(0), loads(0, 1, 30))) {
      Plan plan = trained(loads, training);
      Executable reference = loads.on(new Interpreter());
      for (int round = 0; round < 150; round++) {
        IntBinaryOperator layout =
            random.nextBoolean() ? training : LAYOUTS.get(random.nextInt(LAYOUTS.size()));
        int start = random.nextInt(4) == 0 ? edge(random) : random.nextInt(-20, WORDS);
        int[] parameters =
            Arrays.stream(TIDY).map(tidy -> random.nextInt(4) == 0 ? edge(random) : tidy).toArray();
        IntUnaryOperator index = lane -> layout.applyAsInt(start, lane);
        assertThat(run(plan::newRunner, index, parameters))
            .as("from %d, with %s", start, Arrays.toString(parameters))
            .isEqualTo(run(reference::newRunner, index, parameters));
      }
    }
  }

  private static int edge(SplittableRandom random) {
    return EDGES[random.nextInt(EDGES.length)];
  }

  @Test
  void aKernelExpectsWhatTheProfileHasSeen() {
    assertThat(trained(loads(0), LAYOUTS.get(1)).describe())
        .contains(VectorApi.LANES > 1 ? "equal" : "consecutive");
    assertThat(trained(loads(0), LAYOUTS.get(2)).describe().contains("near"))
        .isEqualTo(VectorApi.LANES > 1);
    for (Expressions loads : List.of(loads(0), loads(0, 1, 30))) {
      assertThat(trained(loads, LAYOUTS.get(3)).describe().contains("neighbours"))
          .isEqualTo(VectorApi.LANES > 1);
    }
  }
}
