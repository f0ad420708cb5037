package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the work of one vector of lanes, or of one lane. A kernel that interleaves several has one
 * of these for each.
 */
interface LaneCode {
  /** Takes a node's value from an array, at the lane that {@code lane} pushes. */
  void load(Node node, int array, Runnable lane);

  /** Puts a node's value, or with none zeros, into an array. */
  void store(@Nullable Node node, int array, Runnable lane);

  /** Gives a node the numbers of the lanes, from the one that {@code first} pushes. */
  void number(Node node, Runnable first);

  boolean has(Node node);

  /** Whether a value is at hand as one of the Vector API's masks. */
  boolean isMask(Node node);

  void compute(Node node);

  /**
   * Computes loads for itself and the copies that follow, from the lane that {@code lane} pushes.
   */
  void gather(LoadGroup group, Runnable lane, List<LaneCode> copies);

  /** Pushes 1 if a truth value holds in any lane of these copies, or else 0. */
  void any(Node node, List<LaneCode> copies);

  /** Gives a phi a local of its own, with its first value. */
  void startPhi(Node phi, Node next);

  /** Gives a phi its next value. */
  void updatePhi(Node phi, Node next);

  /**
   * Forgets values that were made on the way, since the code that follows may not have run them.
   */
  Runnable checkpoint();
}
