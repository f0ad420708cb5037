package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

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

  /** What the loads that {@link #shareIndex} have in common. Any other node stands for itself. */
  public static List<Node> place(Node node) {
    return isLoad(node) ? node.inputs().subList(0, 2) : List.of(node);
  }

  /** The inputs of all the nodes of a group. */
  public static List<Node> inputs(List<Node> group) {
    return group.size() == 1
        ? group.get(0).inputs()
        : group.stream().flatMap(node -> node.inputs().stream()).distinct().toList();
  }

  /** Cuts nodes into the runs of those with equal keys. */
  public static List<List<Node>> groups(List<Node> nodes, Function<Node, Object> key) {
    List<List<Node>> groups = new ArrayList<>();
    for (int from = 0, to = 1; from < nodes.size(); from = to++) {
      Object first = key.apply(nodes.get(from));
      while (to < nodes.size() && first.equals(key.apply(nodes.get(to)))) {
        to++;
      }
      groups.add(nodes.subList(from, to));
    }
    return groups;
  }
}
