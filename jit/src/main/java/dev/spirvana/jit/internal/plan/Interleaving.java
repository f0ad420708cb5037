package dev.spirvana.jit.internal.plan;

import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.jit.internal.graph.Loads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Orders a kernel's nodes so that the processor finds independent work close by. It looks only a
 * few dozen instructions ahead, and C2 would put each chain of dependent operations in one piece.
 *
 * <p>Whenever the next node would wait for an input, a later one that need not wait is moved ahead,
 * if a register is free for it.
 */
final class Interleaving {
  /** A few more than there are, since a spill costs less than a wait. */
  private static final int REGISTERS = 18;

  private static final int LOOK_AHEAD = 128;

  /** Time is counted in operations; the processor starts about so many in a cycle. */
  private static final int PER_CYCLE = 3;

  private final int copies;

  private final Set<Node> own = new HashSet<>();
  private final List<List<Node>> waiting = new ArrayList<>();
  private final Map<Node, Integer> finished = new HashMap<>();

  private Interleaving(int copies) {
    this.copies = copies;
  }

  /** The nodes all vary, and each is computed for so many vectors in a row. */
  static List<Node> of(List<Node> nodes, int copies, Kinds kinds) {
    return new Interleaving(copies).order(Loads.groups(nodes, kinds::key));
  }

  private List<Node> order(List<List<Node>> groups) {
    groups.forEach(own::addAll);
    waiting.addAll(groups);
    List<Node> ordered = new ArrayList<>();
    for (int time = 0; !waiting.isEmpty(); ) {
      List<Node> next = waiting.remove(choose(time));
      time = Math.max(time, readyAt(next)) + copies * next.size();
      for (Node node : next) {
        finished.put(node, time + PER_CYCLE * Kinds.latency(node) - copies);
      }
      ordered.addAll(next);
    }
    return ordered;
  }

  /** The position of the first node that is ready, or else will be soonest. */
  private int choose(int time) {
    Map<Node, Integer> lastUses = new HashMap<>();
    for (int at = 0; at < waiting.size(); at++) {
      for (Node input : Loads.inputs(waiting.get(at))) {
        lastUses.put(input, at);
      }
    }
    int live = (int) lastUses.keySet().stream().filter(finished::containsKey).count();
    int most = live;
    int best = 0;
    int soonest = Integer.MAX_VALUE;
    for (int at = 0; at < Math.min(LOOK_AHEAD, waiting.size()) && soonest > time; at++) {
      List<Node> group = waiting.get(at);
      int growth = (int) group.stream().filter(lastUses::containsKey).count();
      for (Node input : new HashSet<>(Loads.inputs(group))) {
        growth -= own.contains(input) && lastUses.getOrDefault(input, -1) == at ? 1 : 0;
      }
      int ready = readyAt(group);
      // A comparison stays by its use: see NodeWriter.holdsMask.
      boolean movable =
          !(group.get(0).op() instanceof Prim prim && prim.compares())
              && (growth <= 0 || (most + growth) * copies <= REGISTERS);
      if (ready < soonest && (at == 0 || movable)) {
        best = at;
        soonest = ready;
      }
      live += growth;
      most = Math.max(most, live);
    }
    return best;
  }

  private int readyAt(List<Node> group) {
    int ready = 0;
    for (Node input : Loads.inputs(group)) {
      if (own.contains(input)) {
        ready = Math.max(ready, finished.getOrDefault(input, Integer.MAX_VALUE));
      }
    }
    return ready;
  }
}
