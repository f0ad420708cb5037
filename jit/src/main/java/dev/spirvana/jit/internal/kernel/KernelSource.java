package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Item;
import dev.spirvana.jit.internal.graph.Loads;
import dev.spirvana.jit.internal.graph.Permutation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one kernel computes.
 *
 * @param loop if there is one, the nodes are its body, with the scalars first
 * @param copies how many vectors to work on at once
 * @param mask if there is one, vectors with no lane in it are skipped, and their results are zero
 * @param results the nodes and phis whose values are needed afterwards
 * @param patterns for each varying load, what to expect of its indices
 * @param storesPhis whether vectors go round the loop through their arrays. That is slower, but in
 *     a large method C2 may inline late, and then boxes a vector that a loop carries in a local
 */
public record KernelSource(
    List<Node> nodes,
    Item.@Nullable Loop loop,
    int copies,
    @Nullable Node mask,
    List<Node> results,
    Map<Node, LoadPattern> patterns,
    Predicate<Node> varying,
    boolean storesPhis) {
  /** All that a builder holds, with its inputs and parameters as the arguments. */
  static KernelSource of(Builder builder, List<Node> results, int copies) {
    Set<Node> varying = new HashSet<>();
    for (Node node : builder.nodes()) {
      if (node.is(Basic.INPUT) || !Collections.disjoint(varying, node.inputs())) {
        varying.add(node);
      }
    }
    List<Node> nodes = builder.nodes().stream().filter(node -> node.inputCount() > 0).toList();
    return new KernelSource(nodes, null, copies, null, results, Map.of(), varying::contains, false);
  }

  /** A kernel of one primitive only speeds up the wait for the others. */
boolean isUrgent() { return nodes.size() > 1; }

/** Whether a node reads or writes the region that is its first input. */
  static boolean accessesMemory(Node node) {
    return Loads.isLoad(node) || node.is(Basic.STORE);
  }

  /** Cuts some of its nodes into the loads that are made together, and single other nodes. */
  List<List<Node>> groups(List<Node> some) {
    return Loads.groups(some, node -> patterns.containsKey(node) ? patterns.get(node).key() : node);
  }

  /** The same computation in a form that asks less of C2; null if there is none. */
  @Nullable KernelSource plainer() {
    if (loop != null && !storesPhis) {
      return new KernelSource(nodes, loop, copies, mask, results, patterns, varying, true);
    }
    return copies == 1
            || nodes.stream().anyMatch(node -> Permutation.crosses(node, VectorApi.LANES))
        ? null
        : new KernelSource(nodes, loop, 1, mask, results, patterns, varying, storesPhis);
  }

  /**
   * The values that it takes from the frame. Constants are part of the code, but for the places of
   * loads.
   */
  List<Node> arguments() {
    Set<Node> own = new HashSet<>(nodes);
    Set<Node> arguments = new LinkedHashSet<>();
    List<Node> used = new ArrayList<>();
    if (mask != null) {
      used.add(mask);
    }
    if (loop != null) {
      for (Item.Carried carried : loop.carried()) {
        own.add(carried.phi());
        used.add(carried.phi().input(0));
      }
      used.add(loop.again());
    }
    nodes.forEach(node -> used.addAll(node.inputs()));
    used.stream().filter(node -> !own.contains(node) && !node.isConstant()).forEach(arguments::add);
    return List.copyOf(arguments);
  }

  /** The values whose registers and scalars it uses. */
  public List<Node> operands() {
    Set<Node> operands = new LinkedHashSet<>(arguments());
    operands.addAll(results);
    if (loop != null) {
      loop.carried().stream().map(Item.Carried::phi).filter(varying).forEach(operands::add);
    }
    return List.copyOf(operands);
  }

  /** Whether anything in it differs between lanes. */
  public boolean hasLanes() {
    return nodes.stream().anyMatch(varying);
  }

  public String describe() {
    StringJoiner text = new StringJoiner("\n");
    if (loop != null) {
      text.add("loop while any v" + loop.again().id() + ", " + copies + " at once");
      loop.carried().forEach(carried -> text.add(carried.phi() + " v" + carried.next().id()));
    }
    for (Node node : nodes) {
      text.add(
          node
              + (varying.test(node) ? "" : "  uniform")
              + (patterns.containsKey(node)
                  ? "  " + patterns.get(node).shape().name().toLowerCase(Locale.ROOT)
                  : "")
              + (results.contains(node) ? "  kept" : ""));
    }
    return text.toString();
  }
}
