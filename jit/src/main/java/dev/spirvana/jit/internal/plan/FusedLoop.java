package dev.spirvana.jit.internal.plan;

import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.ir.Table;
import dev.spirvana.jit.internal.graph.Control;
import dev.spirvana.jit.internal.graph.Item;
import dev.spirvana.jit.internal.plan.Kinds.Kind;
import dev.spirvana.semantics.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An innermost loop without effects, which can run inside a kernel with its values in registers.
 * Its guards are dropped: each vector leaves the loop by itself.
 *
 * @param copies how many vectors to interleave, to fill the time that one waits for its own results
 * @param stepsPerIteration counts the unrolled loops inside too
 */
record FusedLoop(List<Node> nodes, int copies, int stepsPerIteration) {
  private static final int HEAVIEST = Integer.getInteger("fw", 180);
  private static final int OPERATIONS_PER_CYCLE = 3;
  private static final int MOST_COPIES = Integer.getInteger("fc", 2);

  static @Nullable FusedLoop of(Item.Loop loop, Kinds kinds) {
    List<Node> all = new ArrayList<>();
    if (!collect(loop.body(), all)) {
      return null;
    }
    int steps = 1;
    List<Node> scalars = new ArrayList<>();
    List<Node> lanes = new ArrayList<>();
    for (Node node : all) {
      if (node.is(Control.COUNT)) {
        steps += kinds.tree().graph().loops().get(node.immediate()).iterations();
      } else if (kinds.of(node) == Kind.APART || node.op() instanceof Table) {
        return null;
      } else {
        (kinds.of(node) == Kind.SCALAR ? scalars : lanes).add(node);
      }
    }
    List<Node> nodes = Words.concat(scalars, kinds.groupLoads(lanes));
    int weight = kinds.weight(nodes);
    int copies =
        weight == 0
            ? 1
            : Math.min(
                MOST_COPIES,
                Integer.highestOneBit(
                    2 * recurrence(loop, lanes) * OPERATIONS_PER_CYCLE / weight | 1));
    // Scalars would be computed again for every vector.
    boolean fits =
        weight * copies <= HEAVIEST
            && weight <= Scheduler.KERNEL_WEIGHT
            && scalars.size() <= (lanes.isEmpty() ? HEAVIEST : 8 + weight);
    return fits ? new FusedLoop(nodes, copies, steps) : null;
  }

  private static boolean collect(List<Item> items, List<Node> nodes) {
    for (Item item : items) {
      if (item instanceof Item.Compute compute) {
        nodes.add(compute.node());
      } else if (!(item instanceof Item.Guard guard) || !collect(guard.body(), nodes)) {
        return false;
      }
    }
    return true;
  }

  /** The cycles of the longest chain from a phi to a next value, on a typical core. */
  private static int recurrence(Item.Loop loop, List<Node> lanes) {
    Map<Node, Integer> ready = new HashMap<>();
    loop.carried().forEach(carried -> ready.put(carried.phi(), 0));
    for (Node node : lanes) {
      node.inputs().stream()
          .filter(ready::containsKey)
          .mapToInt(input -> ready.getOrDefault(input, 0))
          .max()
          .ifPresent(start -> ready.put(node, start + latency(node)));
    }
    return loop.carried().stream()
        .mapToInt(carried -> ready.getOrDefault(carried.next(), 0))
        .max()
        .orElse(0);
  }

  private static int latency(Node node) {
    if (!(node.op() instanceof Prim prim)) {
      return Kinds.isLoad(node) ? 12 : 1;
    }
    return switch (prim) {
      case FDIV, FSQRT -> 12;
      case FADD, FSUB, FMUL, FMA, IMUL, I2F, F2I -> 4;
      default -> 1;
    };
  }
}
