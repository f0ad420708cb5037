package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Region;
import dev.spirvana.ir.Table;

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

  private static final int[] ONE_WORD = new int[1];

  Kernel() {}

  /** A region's array, in which index 0 can always be read. */
  static int[] storage(Region region) {
    return region.words().length == 0 ? ONE_WORD : region.words();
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
