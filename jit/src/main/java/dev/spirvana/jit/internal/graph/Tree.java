package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Node;
import java.util.List;
import java.util.Set;

/**
 * An optimised program: only needed nodes, each outside every loop that does not change it.
 * Constants, inputs and phis are no items of their own.
 */
public record Tree(Graph graph, List<Item> items, Analysis analysis, Set<Node> uniformCopies) {
  public boolean isVarying(Node node) {
    return analysis.isVarying(node) && !uniformCopies.contains(node);
  }
}
