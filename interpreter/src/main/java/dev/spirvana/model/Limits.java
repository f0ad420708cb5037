package dev.spirvana.model;

import dev.spirvana.error.InvalidInputException;

/**
 * Bounds on what a shader may ask for, set above real use. A shader past one is refused or stopped.
 *
 * @param loopIterations of all loops together, in one batch of invocations that run in step
 * @param variableWords the 32-bit words of one value, and of all of an invocation's variables
 * @param workgroupBytes the memory that one workgroup shares
 * @param nesting the depth of types, of loops and branches, and of calls
 * @param inlinedInstructions the size of an entry point once each call is replaced by its callee
 */
public record Limits(
    long loopIterations,
    int variableWords,
    int workgroupBytes,
    int nesting,
    int inlinedInstructions) {
  public static final Limits DEFAULT = new Limits(1 << 22, 1 << 16, 1 << 20, 255, 1 << 20);

  /** The fragments in a batch. Only a shader with few variables gets more. */
  public static final int FRAGMENT_LANES = 512;

  /** The invocations in a workgroup. */
  public static final int WORKGROUP_INVOCATIONS = 1024;

  public Limits {
    if (loopIterations < 1
        || variableWords < 1
        || workgroupBytes < 1
        || nesting < 1
        || inlinedInstructions < 1) {
      throw new InvalidInputException("every limit must be positive");
    }
  }

  public Limits withLoopIterations(long iterations) {
    return new Limits(iterations, variableWords, workgroupBytes, nesting, inlinedInstructions);
  }
}
