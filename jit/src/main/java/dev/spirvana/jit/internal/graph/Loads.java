package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import java.util.ArrayList;
import java.util.List;

/** Says which nodes are loads, and which of them can be made together. */
public final class Loads {
  private Loads() {}

  public static boolean isLoad(Node node) {
    return node.is(Basic.READ) || node.is(Basic.LOAD);
  }

  /** Whether two nodes are loads that one step or one test of the index can serve. */
  public static boolean shareIndex(Node a, Node b) {
    return isLoad(a) && isLoad(b) && a.input(0).equals(b.input(0)) && a.input(1).equals(b.input(1));
  }

  /** Cuts nodes into the runs of loads that share an index, and single other nodes. */
  public static List<List<Node>> groups(List<Node> nodes) {
    List<List<Node>> groups = new ArrayList<>();
    for (int from = 0, to = 1; from < nodes.size(); from = to++) {
      while (to < nodes.size() && shareIndex(nodes.get(from), nodes.get(to))) {
        to++;
      }
      groups.add(nodes.subList(from, to));
    }
    return groups;
  }
}
