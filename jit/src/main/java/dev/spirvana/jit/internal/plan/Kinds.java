package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Paired;
import dev.spirvana.ir.Prim;
import dev.spirvana.jit.internal.graph.Assumption;
import dev.spirvana.jit.internal.graph.Control;
import dev.spirvana.jit.internal.graph.Loads;
import dev.spirvana.jit.internal.graph.Permutation;
import dev.spirvana.jit.internal.graph.Tree;
import dev.spirvana.jit.internal.kernel.LoadPattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Says how each node of a tree can be computed, by kernels with vectors of so many lanes. */
record Kinds(Tree tree, Profile profile, int width) {
  private static final int LOAD_WEIGHT = 3;
  private static final int INDEX_WEIGHT = 6;
  private static final int NEIGHBOUR_WEIGHT = 15;
  private static final int ZIP_WEIGHT = 4;
  private static final int PRODUCT_WEIGHT = 12;
  private static final int PAIRED_WEIGHT = 2;

  /** Where a node runs. */
  enum Kind {
    SCALAR,
    KERNEL,
    APART
  }

  Kind of(Node node) {
    if (node.op().hasEffect()) {
      return Kind.APART;
    } else if (!tree.isVarying(node)) {
      return Kind.SCALAR;
    } else if (Loads.isLoad(node)) {
      return pattern(node).isPresent() ? Kind.KERNEL : Kind.APART;
    }
    boolean vector =
        (node.op() instanceof Prim && !node.is(Prim.IDIV) && !node.is(Prim.UDIV))
            || node.is(Control.COPY)
            || node.is(Assumption.SMALL)
            || (width > 1 && (node.is(Basic.QUAD) || node.op() instanceof Permutation))
            || node.is(Basic.ZIP)
            || node.op() instanceof Paired;
    return vector ? Kind.KERNEL : Kind.APART;
  }

  /** Empty for all but the loads that kernels make. */
  private Optional<LoadPattern> pattern(Node node) {
    return hasOnePlace(node) && !tree.isVarying(node.input(0))
        ? profile.pattern(node)
        : Optional.empty();
  }

  private boolean hasOnePlace(Node node) {
    return Loads.isLoad(node) && tree.isVarying(node) && !tree.isVarying(node.input(2));
  }

  /** What the nodes that are made together have in common. */
  Object key(Node node) {
    return hasOnePlace(node) ? pattern(node).map(LoadPattern::key).orElse(Loads.place(node)) : node;
  }

  /** Whether a load is one of two that cannot be made apart from each other. */
  boolean isNeighbour(Node node) {
    return pattern(node).filter(own -> own.shape() == LoadPattern.Shape.NEIGHBOURS).isPresent();
  }

  /** Whether a node is made together with the one before it. */
  boolean follows(List<Node> nodes, int position) {
    return position > 0 && key(nodes.get(position - 1)).equals(key(nodes.get(position)));
  }

  /** The fewest vectors that a kernel with this node works on at once. */
  int leastCopies(Node node) {
    return Permutation.crosses(node, width) ? Batch.SUBGROUP / width : 1;
  }

  int leastCopies(List<Node> nodes) {
    return nodes.stream().mapToInt(this::leastCopies).max().orElse(1);
  }

  /** Roughly how many vector operations a kernel's nodes make. */
  int weight(List<Node> nodes) {
    return IntStream.range(0, nodes.size()).map(i -> weight(nodes, i)).sum();
  }

  int weight(List<Node> nodes, int position) {
    Node node = nodes.get(position);
    if (!tree.isVarying(node) || node.is(Control.COPY)) {
      return 0;
    }
    if (isNeighbour(node)) {
      return NEIGHBOUR_WEIGHT;
    } else if (Loads.isLoad(node)) {
      return follows(nodes, position) ? LOAD_WEIGHT : LOAD_WEIGHT + INDEX_WEIGHT;
    } else if (node.is(Basic.ZIP)) {
      return ZIP_WEIGHT;
    } else if (node.is(Prim.UMUL_HIGH)) {
      return PRODUCT_WEIGHT;
    }
    return node.op() instanceof Paired || node.op() instanceof Permutation ? PAIRED_WEIGHT : 1;
  }

  /** The cycles that the longest chain of dependent nodes takes. */
  static int longestChain(List<Node> nodes) {
    Map<Node, Integer> ready = new HashMap<>();
    for (Node node : nodes) {
      int start = node.inputs().stream().mapToInt(in -> ready.getOrDefault(in, 0)).max().orElse(0);
      ready.put(node, start + latency(node));
    }
    return ready.values().stream().max(Integer::compare).orElse(0);
  }

  /** In cycles, on a typical processor. */
  static int latency(Node node) {
    if (!(node.op() instanceof Prim prim)) {
      return Loads.isLoad(node) ? 16 : node.op() instanceof Paired ? 6 : 2;
    }
    return switch (prim) {
      case FSQRT -> 14;
      case FDIV -> 11;
      case UMUL_HIGH -> 7;
      case FMA, F2I -> 5;
      case IMUL, I2F -> 4;
      case FADD, FSUB, FMUL -> 3;
      case FLT, FLE, FEQ, SELECT -> 2;
      default -> 1;
    };
  }

  /**
   * Moves each load up to the first that it is made with, and with it what it needs. Scalars must
   * have been taken out.
   */
  List<Node> groupLoads(List<Node> nodes) {
    Map<Object, List<Node>> waiting = new HashMap<>();
    nodes.forEach(node -> waiting.computeIfAbsent(key(node), _ -> new ArrayList<>()).add(node));
    Set<Node> own = new HashSet<>(nodes);
    List<Node> ordered = new ArrayList<>();
    nodes.forEach(node -> addGroup(node, own, waiting, ordered));
    return ordered;
  }

  private void addGroup(
      Node node, Set<Node> own, Map<Object, List<Node>> waiting, List<Node> ordered) {
    List<Node> group = own.contains(node) ? waiting.remove(key(node)) : null;
    if (group != null) {
      for (Node member : group) {
        member.inputs().forEach(input -> addGroup(input, own, waiting, ordered));
      }
      ordered.addAll(group);
    }
  }
}
