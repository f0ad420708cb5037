package dev.spirvana.jit.internal.plan;

import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a scheduled program. In a list of nodes, loads that share an index stand together. */
sealed interface Unit {
  /** Nodes that have one value for all lanes. */
  record Scalars(List<Node> nodes) implements Unit {}

  /** Nodes that one kernel can compute, for so many vectors at once. */
  record Lanes(List<Node> nodes, int copies) implements Unit {}

  /** Nodes that always run as steps of their own. */
  record Apart(List<Node> nodes) implements Unit {}

  /** See {@link Item.Guard}. */
  record Guard(Node test, List<Unit> body) implements Unit {}

  /** See {@link Item.Loop}; it may be {@code fused} into one kernel. */
  record Loop(Item.Loop loop, List<Unit> body, @Nullable FusedLoop fused) implements Unit {}
}
