package dev.spirvana.jit.internal.plan;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Paired;
import dev.spirvana.ir.Prim;
import dev.spirvana.jit.internal.graph.Assumption;
import dev.spirvana.jit.internal.graph.Control;
import dev.spirvana.jit.internal.graph.Loads;
import dev.spirvana.jit.internal.graph.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Says how each node of a tree can be computed. */
record Kinds(Tree tree, Profile profile) {
  private static final int LOAD_WEIGHT = 3;
  private static final int INDEX_WEIGHT = 6;
  private static final int ZIP_WEIGHT = 4;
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
      boolean onePlace = !tree.isVarying(node.input(0)) && !tree.isVarying(node.input(2));
      return onePlace && profile.pattern(node.input(1)).isPresent() ? Kind.KERNEL : Kind.APART;
    }
    boolean vector =
        (node.op() instanceof Prim && !node.is(Prim.IDIV) && !node.is(Prim.UDIV))
            || node.is(Control.COPY)
            || node.is(Assumption.SMALL)
            || node.is(Basic.QUAD)
            || node.is(Basic.ZIP)
            || node.op() instanceof Paired;
    return vector ? Kind.KERNEL : Kind.APART;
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
    if (Loads.isLoad(node)) {
      boolean shares = position > 0 && Loads.shareIndex(nodes.get(position - 1), node);
      return shares ? LOAD_WEIGHT : LOAD_WEIGHT + INDEX_WEIGHT;
    } else if (node.is(Basic.ZIP)) {
      return ZIP_WEIGHT;
    }
    return node.op() instanceof Paired ? PAIRED_WEIGHT : 1;
  }

  /** In cycles, on a typical processor. */
  static int latency(Node node) {
    if (!(node.op() instanceof Prim prim)) {
      return Loads.isLoad(node) ? 16 : node.op() instanceof Paired ? 6 : 2;
    }
    return switch (prim) {
      case FSQRT -> 14;
      case FDIV -> 11;
      case FMA, F2I -> 5;
      case IMUL, I2F -> 4;
      case FADD, FSUB, FMUL -> 3;
      case FLT, FLE, FEQ, SELECT -> 2;
      default -> 1;
    };
  }

  /**
   * Moves each load up to the first with its index. Scalars must have been taken out, or come
   * first.
   */
  List<Node> groupLoads(List<Node> nodes) {
    Map<List<Node>, List<Node>> groups = new LinkedHashMap<>();
    for (Node node : nodes) {
      boolean joins = Loads.isLoad(node) && tree.isVarying(node) && !tree.isVarying(node.input(2));
      groups
          .computeIfAbsent(
              joins ? node.inputs().subList(0, 2) : List.of(node), unused -> new ArrayList<>())
          .add(node);
    }
    return groups.values().stream().flatMap(List::stream).toList();
  }
}
