package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Atomic;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Wide;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * For each node of a graph: whether it is needed, and whether its value may differ between lanes.
 */
public final class Analysis {
  private final boolean[] needed;
  private final boolean[] varying;
  private final Map<Node, Node> nextOfPhi = new HashMap<>();
  private final Map<Node, Node> endOfLive = new HashMap<>();

  public Analysis(List<Node> nodes) {
    needed = new boolean[nodes.size()];
    varying = new boolean[nodes.size()];
    Deque<Node> work = new ArrayDeque<>();
    for (Node node : nodes) {
      if (node.is(Control.END_LOOP)) {
        endOfLive.put(node.input(1), node);
        for (int i = 2; i < node.inputCount(); i += 2) {
          nextOfPhi.put(node.input(i), node.input(i + 1));
        }
        work.add(node.input(0));
      } else if (node.op().hasEffect()) {
        work.add(node);
      }
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Node node : nodes) {
        if (!varying[node.id()] && varies(node)) {
          varying[node.id()] = true;
          changed = true;
        }
      }
    }
    endOfLive.keySet().stream().filter(this::diverges).forEach(work::add);
    need(work);
  }

  private boolean varies(Node node) {
    if (node.is(Control.PHI)) {
      return isVarying(node.input(0)) || isVarying(next(node));
    } else if (node.is(Control.LAST)) {
      return isVarying(node.input(1)) || diverges(node.input(0));
    } else if (node.is(Basic.LANE)
        || node.is(Basic.INPUT)
        || node.is(Basic.BALLOT)
        || node.is(Basic.ZIP)
        || node.op() instanceof Assumption
        || node.op() instanceof Atomic
        || node.op() instanceof Wide) {
      return true;
    }
    for (int i = 0; i < node.inputCount(); i++) {
      if (isVarying(node.input(i))) {
        return true;
      }
    }
    return false;
  }

  /** Marks these nodes as needed, and all that they use. */
  void need(Deque<Node> work) {
    while (!work.isEmpty()) {
      Node node = work.pop();
      if (!needed[node.id()]) {
        needed[node.id()] = true;
        work.addAll(node.inputs());
        if (node.is(Control.PHI)) {
          work.add(next(node));
        }
      }
    }
  }

  public boolean isNeeded(Node node) {
    return needed[node.id()];
  }

  /** Nodes that are added to the graph later count as varying. */
  public boolean isVarying(Node node) {
    return node.id() >= varying.length || varying[node.id()];
  }

  Node next(Node phi) {
    return Objects.requireNonNull(nextOfPhi.get(phi));
  }

  boolean isLive(Node node) {
    return endOfLive.containsKey(node);
  }

  /** Whether the lanes of the loop with this mask of live lanes may leave it at different times. */
  boolean diverges(Node live) {
    return isVarying(Objects.requireNonNull(endOfLive.get(live)).input(0));
  }
}
