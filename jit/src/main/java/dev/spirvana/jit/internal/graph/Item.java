package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Node;
import dev.spirvana.model.Block;
import java.util.List;

/** A part of a {@link Tree}. */
public sealed interface Item {
  /** Computes one node. */
  record Compute(Node node) implements Item {}

  /** Runs its body if the test holds in any lane. */
  record Guard(Node test, List<Item> body) implements Item {}

  /**
   * Runs its body, and again with the phis' next values for as long as {@code again} holds in any
   * lane.
   */
  record Loop(Block header, List<Carried> carried, Node again, List<Item> body) implements Item {}

  /**
   * A phi, whose input is its first value. Its next value is a node of the loop's body that no
   * other phi takes.
   */
  record Carried(Node phi, Node next) {}
}
