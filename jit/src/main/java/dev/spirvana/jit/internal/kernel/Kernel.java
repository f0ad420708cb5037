package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Region;

/**
 * The superclass of generated code. A kernel reads a frame and memory, and writes only the frame.
 */
public abstract class Kernel {
  /** The bias of a real run. */
  public static final int FOR_REAL = 0;

  /**
   * Makes every test of a mask or an index pass, so that the JVM sees both sides of each branch.
   */
  static final int PASS_TESTS = 1;

  /** Makes every such test fail. */
  static final int FAIL_TESTS = -1;

  Kernel() {}

  /**
   * Runs over the frame's lanes.
   *
   * @param operands the register or scalar, by its own number, of each of {@link
   *     KernelSource#operands}
   * @param budget the most iterations that a loop may make
   * @return the most iterations that a loop made; if that is over the budget, the results are
   *     unfinished
   */
  public abstract int run(Frame frame, int[] operands, int budget, int bias);

  /**
   * The slow way of a load: the first {@code lanes} words of {@code work} are indices, and as many
   * after them get the values.
   */
  static void gather(Region region, int displacement, int[] work, int lanes) {
    for (int lane = 0; lane < lanes; lane++) {
      work[lanes + lane] = region.get(work[lane] + displacement);
    }
  }
}
