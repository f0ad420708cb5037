package dev.spirvana.jit.internal.plan;

import dev.spirvana.ir.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cuts a run of nodes into kernels, in the cheapest way. A cut costs a store and a load for each
 * value that crosses it; a long chain of dependent operations in one kernel costs waiting.
 */
final class Cuts {
  /** C2 stops inlining in much larger methods, and then boxes vectors. */
  static final int HEAVIEST = 124;

  /** Costs are in instructions for each vector. */
  private static final int KERNEL_COST = 8;

  private static final int STORE_COST = 3;
  private static final int LOAD_COST = 2;

  /** The cycles of a chain that the processor overlaps with the next vector's. */
  private static final int HIDDEN_CYCLES = 55;

  private Cuts() {}

  static List<List<Node>> of(List<Node> nodes, Kinds kinds) {
    Map<Node, Integer> lastUses = new HashMap<>();
    for (int at = 0; at < nodes.size(); at++) {
      for (Node input : nodes.get(at).inputs()) {
        lastUses.put(input, at);
      }
    }
    // The least cost of the nodes from each position on, and where their first kernel then ends.
    int[] costs = new int[nodes.size() + 1];
    int[] ends = new int[nodes.size()];
    for (int from = nodes.size() - 1; from >= 0; from--) {
      costs[from] = Integer.MAX_VALUE;
      Map<Node, Integer> depths = new HashMap<>();
      int traffic = KERNEL_COST;
      int longest = 0;
      int weight = 0;
      for (int at = from;
          at < nodes.size() && (weight += kinds.weight(nodes, at)) <= HEAVIEST;
          at++) {
        Node node = nodes.get(at);
        int depth = 0;
        for (Node input : Set.copyOf(node.inputs())) {
          Integer known =
              kinds.tree().isVarying(input) ? depths.putIfAbsent(input, 0) : (Integer) 0;
          traffic += known == null ? LOAD_COST : 0;
          traffic -=
              known != null && known > 0 && lastUses.getOrDefault(input, 0) == at ? STORE_COST : 0;
          depth = Math.max(depth, known == null ? 0 : known);
        }
        depths.put(node, depth + Kinds.latency(node));
        longest = Math.max(longest, depth);
        traffic += STORE_COST;
        int cost = traffic + Math.max(0, longest - HIDDEN_CYCLES) + costs[at + 1];
        if (cost <= costs[from]) {
          costs[from] = cost;
          ends[from] = at + 1;
        }
      }
    }
    List<List<Node>> kernels = new ArrayList<>();
    for (int from = 0; from < nodes.size(); from = ends[from]) {
      kernels.add(nodes.subList(from, ends[from]));
    }
    return kernels;
  }
}
