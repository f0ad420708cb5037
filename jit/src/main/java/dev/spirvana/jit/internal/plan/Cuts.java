package dev.spirvana.jit.internal.plan;

import dev.spirvana.ir.Node;
import java.util.ArrayList;
import java.util.BitSet;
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
  private static final int CYCLE_COST = 2;

  /** The cycles of a chain that the processor overlaps with the next vector's. */
  private static final int HIDDEN_CYCLES = 42;

  private final List<Node> nodes;
  private final Kinds kinds;
  private final Map<Node, Integer> lastUses = new HashMap<>();

  private final int[] weights;

  /** The positions before which there may be no cut. */
  private final BitSet joined = new BitSet();

  /** The least cost of the nodes from each position on, and where their first kernel then ends. */
  private final int[] costs;

  private final int[] ends;

  private Cuts(List<Node> nodes, Kinds kinds) {
    this.nodes = nodes;
    this.kinds = kinds;
    this.costs = new int[nodes.size() + 1];
    this.ends = new int[nodes.size()];
    this.weights = new int[nodes.size()];
    for (int at = 0; at < nodes.size(); at++) {
      weights[at] = kinds.weight(nodes, at);
      joined.set(at, kinds.isNeighbour(nodes.get(at)) && kinds.follows(nodes, at));
      for (Node input : nodes.get(at).inputs()) {
        lastUses.put(input, at);
      }
    }
  }

  static List<List<Node>> of(List<Node> nodes, Kinds kinds) {
    Cuts cuts = new Cuts(nodes, kinds);
    for (int from = nodes.size() - 1; from >= 0; from--) {
      cuts.chooseEnd(from);
    }
    List<List<Node>> kernels = new ArrayList<>();
    for (int from = 0; from < nodes.size(); from = cuts.ends[from]) {
      kernels.add(nodes.subList(from, cuts.ends[from]));
    }
    return kernels;
  }

  /** Tries each end for a kernel that starts here. The later costs are known. */
  private void chooseEnd(int from) {
    // The cycle in which each value is ready; 0 for one that is loaded.
    Map<Node, Integer> ready = new HashMap<>();
    int traffic = KERNEL_COST;
    int longest = 0;
    costs[from] = Integer.MAX_VALUE;
    for (int at = from, weight = 0, copies = 1; at < nodes.size(); at++) {
      weight += weights[at];
      copies = Math.max(copies, kinds.leastCopies(nodes.get(at)));
      if (weight * copies > HEAVIEST) {
        return;
      }
      Node node = nodes.get(at);
      int start = 0;
      for (Node input : Set.copyOf(node.inputs())) {
        Integer cycle = ready.putIfAbsent(input, 0);
        if (cycle == null) {
          traffic += kinds.tree().isVarying(input) ? LOAD_COST : 0;
        } else if (cycle > 0) {
          traffic -= lastUses.getOrDefault(input, 0) == at ? STORE_COST : 0;
          start = Math.max(start, cycle);
        }
      }
      ready.put(node, start + Kinds.latency(node));
      longest = Math.max(longest, start);
      traffic += STORE_COST;
      int cost = traffic + CYCLE_COST * Math.max(0, longest - HIDDEN_CYCLES) + costs[at + 1];
      if (cost <= costs[from] && !joined.get(at + 1)) {
        costs[from] = cost;
        ends[from] = at + 1;
      }
    }
  }
}
