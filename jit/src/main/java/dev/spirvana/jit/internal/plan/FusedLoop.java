package dev.spirvana.jit.internal.plan;

import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Control;
import dev.spirvana.jit.internal.graph.Item;
import dev.spirvana.jit.internal.plan.Kinds.Kind;
import dev.spirvana.semantics.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An innermost loop without effects, which can run inside a kernel with its values in registers.
 * Its guards are dropped: each vector leaves the loop by itself.
 *
 * @param copies how many vectors to interleave, to fill the time that one waits for its own results
 * @param stepsPerIteration counts the unrolled loops inside too
 */
record FusedLoop(List<Node> nodes, int copies, int stepsPerIteration) {
  private static final int HEAVIEST = 92;

  /** A divergent loop gains enough from leaving early to be fused even if only one copy fits. */
  private static final int HEAVIEST_DIVERGENT = 260;

  /** In cycles. A longer iteration is quicker in parts, each of which overlaps many vectors. */
  private static final int LONGEST_CHAIN = 96;

  /** What it costs a vector to leave the loop unfused, and so to keep its guards. */
  private static final int WORTH_SKIPPING = 16;

  private static final int CARRYING = 3;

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
      } else if (kinds.of(node) == Kind.APART) {
        return null;
      } else {
        (kinds.of(node) == Kind.SCALAR ? scalars : lanes).add(node);
      }
    }
    List<Node> grouped = kinds.groupLoads(lanes);
    int weight = kinds.weight(grouped);
    int least = kinds.leastCopies(grouped);
    int copies = Math.max(least, weight == 0 || weight > HEAVIEST ? 1 : 2);
    boolean light =
        kinds.tree().isVarying(loop.again())
            ? weight * least <= HEAVIEST_DIVERGENT
            : weight * least <= Cuts.HEAVIEST && Kinds.longestChain(grouped) <= LONGEST_CHAIN;
    // Scalars would be computed again for every vector.
    boolean fits = light && scalars.size() <= (lanes.isEmpty() ? HEAVIEST : 8 + weight);
    boolean skips =
        !kinds.tree().isVarying(loop.again())
            && skipped(loop.body(), kinds) >= WORTH_SKIPPING + CARRYING * loop.carried().size();
    return fits && !skips
        ? new FusedLoop(
            Words.concat(scalars, Interleaving.of(grouped, copies, kinds)), copies, steps)
        : null;
  }

  /** The operations that guards spare an average vector. */
  private static double skipped(List<Item> items, Kinds kinds) {
    double spared = 0;
    for (Item item : items) {
      if (item instanceof Item.Guard guard) {
        List<Node> nodes = new ArrayList<>();
        collect(guard.body(), nodes);
        double share = kinds.profile().emptyShare(guard.test());
        spared += Math.max(share * kinds.weight(nodes), skipped(guard.body(), kinds));
      }
    }
    return spared;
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
}
