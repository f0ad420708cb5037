package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Region;
import dev.spirvana.ir.Table;
import dev.spirvana.jit.internal.graph.Assumption;
import java.util.Arrays;

/**
 * The superclass of generated code. Only a kernel without lanes or a loop writes more than the
 * frame.
 */
public abstract class Kernel {
  /**
   * A bias that makes tests pass. C2 compiles only those sides of a branch that it has seen taken.
   */
  static final int PASS = 1;

  /** A bias that makes tests fail. */
  static final int FAIL = -1;

  /**
   * With a bias, a loop over lanes or rows goes round so often, however wide its vectors are. One
   * trip would leave C2 to compile it without the way back.
   */
  static final int WARMING_TRIPS = 2;

  /** Where in the work array a kernel sums the squares of the floats that it assumes small. */
  static final int SQUARES = Frame.LEAST_WORK - Batch.SUBGROUP;

  private static final int[] NO_WORDS = new int[Batch.SUBGROUP];

  Kernel() {}

  /** A region's array, or one in which the vectors at index 0 can be read when a bias lets them. */
  static int[] storage(Region region) {
    return region.words().length == 0 ? NO_WORDS : region.words();
  }

  /**
   * Runs over the frame's lanes.
   *
   * @param operands the register or scalar, by its own number, of each of {@link
   *     KernelSource#operands}
   * @param budget the most iterations that a loop may make
   * @return the most iterations that a loop made; if that is over the budget, the results are
   *     unfinished
   */
  public final int run(Frame frame, int[] operands, int budget) {
    return run(frame, operands, budget, 0, 0);
  }

  /** Like {@link #run}, for a kernel that holds an {@link Assumption}. */
  public final int runAssuming(Frame frame, int[] operands, int budget) {
    Arrays.fill(frame.work(), SQUARES, SQUARES + VectorApi.LANES, 0);
    int iterations = run(frame, operands, budget);
    Assumption.check(
        frame.work(), SQUARES, SQUARES + VectorApi.LANES, Assumption.LIMIT * Assumption.LIMIT);
    return iterations;
  }

  /** Runs with biases, 0 for none, on the tests of masks and of loads' indices. */
  abstract int run(Frame frame, int[] operands, int budget, int maskBias, int indexBias);

  /** A table as a class file can hold it: two chars for each word. */
  static String text(Table table) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < table.size(); i++) {
      text.append((char) table.get(i)).append((char) (table.get(i) >>> Character.SIZE));
    }
    return text.toString();
  }

  /** Like {@link Table#get}, for a table's {@link #text}. */
  static int lookUp(String table, int index) {
    return index < 0 || index >= table.length() / 2
        ? 0
        : table.charAt(2 * index) | (table.charAt(2 * index + 1) << Character.SIZE);
  }
}
