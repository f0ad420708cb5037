package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Operation;
import dev.spirvana.jit.internal.graph.Item;
import dev.spirvana.jit.internal.graph.Loads;
import dev.spirvana.jit.internal.graph.Permutation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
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
  /**
   * One operation, whose inputs are the arguments: registers where {@code varies}, else scalars.
   */
  static KernelSource of(Operation op, int arity, IntPredicate varies, int copies) {
    Builder builder = new Builder();
    Node[] inputs = new Node[arity];
    Arrays.setAll(inputs, i -> (varies.test(i) ? builder.input(i) : builder.parameter(i)).node());
    Node node = builder.node(op, inputs);
    return new KernelSource(
        List.of(node),
        null,
        copies,
        null,
        op.hasEffect() ? List.of() : List.of(node),
        Map.of(),
        own -> !own.is(Basic.PARAMETER),
        false);
  }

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
