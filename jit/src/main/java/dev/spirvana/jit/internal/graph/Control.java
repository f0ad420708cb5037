package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Operation;

/**
 * The operations that give a list of nodes its structure.
 *
 * <p>A skipped guard leaves its nodes with stale values. That is harmless: outside the guard they
 * are only used under conditions that include the guard's own.
 */
public enum Control implements Operation {
  /**
   * (condition, mask): starts nodes that only the mask's lanes need. The condition is relative to
   * the guard around it.
   */
  GUARD,
  END_GUARD,
  /** Starts a loop, whose body runs at least once. The immediate numbers its {@link SourceLoop}. */
  LOOP,
  /** (again, live, then each phi and its next value): repeats while a live lane wants to. */
  END_LOOP,
  /** (first value): a value carried round the loop that holds it. */
  PHI,
  /** (live, value, phi): the value as each lane had it in its last iteration. */
  LAST,
  /** (value): the same value, in a place of its own. */
  COPY,
  /**
   * (mask): counts the iterations of the unrolled {@link SourceLoop} that the immediate numbers.
   */
  COUNT;

  @Override
  public boolean pure() {
    return false;
  }

  @Override
  public boolean hasEffect() {
    return this == COUNT;
  }
}
