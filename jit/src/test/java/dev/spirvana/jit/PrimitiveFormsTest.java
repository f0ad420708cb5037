package dev.spirvana.jit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.interpreter.Interpreter;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.program.Engine;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Invocation;
import dev.spirvana.program.Runner;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;

/** Every form of every primitive against Java's operators, before and after C2 compiles it. */
class PrimitiveFormsTest {
  private static final int LANES = 64;
  private static final int ROUNDS_FOR_C2 = 20_000;
  private static final Prim[] PRIMS = Prim.values();
  private static final int[] EDGES = {
    0,
    1,
    -1,
    2,
    31,
    32,
    33,
    0x7fffff,
    0x800000,
    0x1000001,
    0x3f000000,
    0x3f800000,
    0xbf800000,
    0x4effffff,
    0x4f000000,
    0xcf000000,
    0xcf000001,
    0x7f7fffff,
    0x7f800000,
    0xff800000,
    0x7f800001,
    0x7fc00000,
    0x7fffffff,
    0x80000000
  };
  private static final int[][][] OPERANDS = operands();

  /** Stores each primitive of the inputs. A select takes the sign of its first. */
  private static void storeAll(Invocation invocation) {
    Builder builder = invocation.builder();
    for (int i = 0; i < PRIMS.length; i++) {
      Node[] in = new Node[PRIMS[i].arity()];
      Arrays.setAll(in, k -> builder.input(k).node());
      if (PRIMS[i] == Prim.SELECT) {
        in[0] = builder.input(0).shiftRightSigned(31).node();
      }
      builder
          .address(builder.integer(Batch.FIRST_HOST), builder.lane())
          .plus(i * LANES)
          .store(invocation.active(), builder.word(builder.node(PRIMS[i], in)));
    }
  }

  /** Batches of three inputs: every pair of edge values, and then random words. */
  private static int[][][] operands() {
    SplittableRandom random = new SplittableRandom(1);
    int[][][] batches = new int[24][3][LANES];
    for (int i = 0; i < batches.length * LANES; i++) {
      boolean edge = i < EDGES.length * EDGES.length;
      int[][] batch = batches[i / LANES];
      batch[0][i % LANES] = edge ? EDGES[i / EDGES.length] : random.nextInt();
      batch[1][i % LANES] = edge ? EDGES[i % EDGES.length] : random.nextInt() >> random.nextInt(20);
      batch[2][i % LANES] = edge ? EDGES[random.nextInt(EDGES.length)] : random.nextInt();
    }
    return batches;
  }

  private static int expected(Prim prim, int a, int b, int c) {
    float x = Float.intBitsToFloat(a);
    float y = Float.intBitsToFloat(b);
    return switch (prim) {
      case FADD -> Float.floatToIntBits(x + y);
      case FSUB -> Float.floatToIntBits(x - y);
      case FMUL -> Float.floatToIntBits(x * y);
      case FDIV -> Float.floatToIntBits(x / y);
      case FMA -> Float.floatToIntBits(Math.fma(x, y, Float.intBitsToFloat(c)));
      case FSQRT -> Float.floatToIntBits((float) StrictMath.sqrt(x));
      case FLOOR -> Float.floatToIntBits((float) StrictMath.floor(x));
      case ROUND_EVEN -> Float.floatToIntBits((float) StrictMath.rint(x));
      case FNEG -> Float.floatToIntBits(-x);
      case FABS -> Float.floatToIntBits(Math.abs(x));
      case FLT -> x < y ? -1 : 0;
      case FLE -> x <= y ? -1 : 0;
      case FEQ -> x == y ? -1 : 0;
      case I2F -> Float.floatToIntBits((float) a);
      case F2I -> (int) x;
      case IADD -> a + b;
      case ISUB -> a - b;
      case IMUL -> a * b;
      case UMUL_HIGH -> (int) Math.multiplyHigh((a & 0xffffffffL) << 16, (b & 0xffffffffL) << 16);
      case IDIV -> b == 0 ? -1 : a / b;
      case UDIV -> b == 0 ? -1 : (int) (Integer.toUnsignedLong(a) / Integer.toUnsignedLong(b));
      case IMIN -> Math.min(a, b);
      case IMAX -> Math.max(a, b);
      case UMIN -> Integer.compareUnsigned(a, b) < 0 ? a : b;
      case ILT -> a < b ? -1 : 0;
      case IEQ -> a == b ? -1 : 0;
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case SHL -> a << b;
      case SHR -> a >>> b;
      case SAR -> a >> b;
      case SELECT -> a < 0 ? b : c;
    };
  }

  private static void check(Prim prim, int[][] in, int lane, int actual) {
    int expected = expected(prim, in[0][lane], in[1][lane], in[2][lane]);
    boolean bothNaN =
        prim.name().matches("F(ADD|SUB|MUL|DIV|MA|SQRT|NEG|ABS)|FLOOR|ROUND_EVEN")
            && Float.floatToIntBits(Float.intBitsToFloat(actual)) == expected;
    if (actual != expected && !bothNaN) {
      fail(
          "%s of %#x, %#x, %#x is %#x, not %#x",
          prim, in[0][lane], in[1][lane], in[2][lane], actual, expected);
    }
  }

  /** Checks all operands, repeats them until the executable is warm, and checks them again. */
  private static Executable check(Engine engine, BiPredicate<Executable, Integer> warm) {
    Executable executable = new Expressions(LANES, PrimitiveFormsTest::storeAll).on(engine);
    Batch batch = new Batch(LANES);
    int[] results = new int[PRIMS.length * LANES];
    batch.setRegion(Batch.FIRST_HOST, Region.local(results));
    Runner runner = executable.newRunner(batch);
    for (int round = 0, left = OPERANDS.length; left > 0; round++) {
      int[][] in = OPERANDS[round % OPERANDS.length];
      for (int k = 0; k < in.length; k++) {
        System.arraycopy(in[k], 0, batch.input(k), 0, LANES);
      }
      boolean last = warm.test(executable, round);
      left -= last ? 1 : 0;
      runner.run(LANES);
      for (int i = 0; (last || round < OPERANDS.length) && i < results.length; i++) {
        check(PRIMS[i / LANES], in, i % LANES, results[i]);
      }
    }
    return executable;
  }

  @Test
  void scalarDefinitions() {
    for (Prim prim : PRIMS) {
      for (int[][] in : OPERANDS) {
        for (int lane = 0; lane < LANES; lane++) {
          int first = prim == Prim.SELECT ? in[0][lane] >> 31 : in[0][lane];
          check(prim, in, lane, prim.apply(first, in[1][lane], in[2][lane]));
        }
      }
    }
  }

  @Test
  void sharedLoops() {
    check(new Interpreter(), (executable, round) -> round > ROUNDS_FOR_C2);
  }

  @Test
  void scalarKernels() {
    assertThat(check(Jit.eagerScalar(), (executable, round) -> round > ROUNDS_FOR_C2).tier())
        .isEqualTo("scalar kernels");
  }

  @Test
  void coldVectorKernels() {
    check(Jit.eager(), (executable, round) -> true);
  }

  /** Kernels spread an integer over a vector as a float, and no NaN may turn into another. */
  @Test
  void constantsThatLookLikeNaNsKeepTheirBits() {
    int[] constants = {0x7f800001, 0x7fc00000, 0x7fffffff, 0xff800001, 0xffc00000, -2};
    Executable executable =
        new Expressions(
                LANES,
                invocation -> {
                  Builder builder = invocation.builder();
                  Address row = builder.address(builder.integer(Batch.FIRST_HOST), builder.lane());
                  for (int i = 0; i < constants.length; i++) {
                    row.plus(i * LANES)
                        .store(invocation.active(), builder.lane().xor(constants[i]));
                  }
                })
            .on(Jit.eager());
    Batch batch = new Batch(LANES);
    int[] results = new int[constants.length * LANES];
    batch.setRegion(Batch.FIRST_HOST, Region.local(results));
    int[] expected = new int[results.length];
    Arrays.setAll(expected, i -> (i % LANES) ^ constants[i / LANES]);
    Runner runner = executable.newRunner(batch);
    for (int round = 0; round < 20 * ROUNDS_FOR_C2; round++) {
      runner.run(LANES);
      if (!Arrays.equals(results, expected)) {
        assertThat(results).isEqualTo(expected);
      }
    }
  }

  /** The tiered engine runs a kernel only once C2 has compiled it, which some JVMs never do. */
  @Test
  void compiledVectorKernels() {
    check(
        Jit.tiered(),
        (executable, round) ->
            round > 100 * ROUNDS_FOR_C2 || executable.tier().equals("vector kernels"));
  }
}
