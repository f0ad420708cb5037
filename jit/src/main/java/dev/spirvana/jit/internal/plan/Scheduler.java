package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Atomic;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Control;
import dev.spirvana.jit.internal.graph.Item;
import dev.spirvana.jit.internal.graph.Loads;
import dev.spirvana.jit.internal.plan.Kinds.Kind;
import dev.spirvana.semantics.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Gathers a tree's nodes into few and large units, keeping the order of memory accesses that might
 * meet.
 */
final class Scheduler {
  /** Reordering within more nodes than this would keep more values alive than the cache holds. */
  private static final int WINDOW = 400;

  private static final int MOST_SCALARS = 120;

  private final Kinds kinds;
  private final boolean forKernels;
  private final List<Unit> units = new ArrayList<>();
  private final List<Node> window = new ArrayList<>();
  private final Set<Node> effects = new LinkedHashSet<>();

  private Scheduler(Kinds kinds, boolean forKernels) {
    this.kinds = kinds;
    this.forKernels = forKernels;
  }

  /** Shared loops gain nothing from cuts and fusing, so they do not wait for them. */
  static List<Unit> schedule(List<Item> items, Kinds kinds, boolean forKernels) {
    Scheduler scheduler = new Scheduler(kinds, forKernels);
    items.forEach(scheduler::add);
    scheduler.flush();
    return scheduler.units;
  }

  private void add(Item item) {
    if (item instanceof Item.Compute compute) {
      add(compute.node());
      return;
    }
    flush();
    if (item instanceof Item.Guard guard) {
      units.add(new Unit.Guard(guard.test(), schedule(guard.body(), kinds, forKernels)));
    } else if (item instanceof Item.Loop loop) {
      FusedLoop fused = forKernels ? FusedLoop.of(loop, kinds) : null;
      units.add(new Unit.Loop(loop, schedule(loop.body(), kinds, forKernels), fused));
    }
  }

  /** Effects wait at the end of the window until something needs them to have happened. */
  private void add(Node node) {
    if (node.op().hasEffect()) {
      effects.add(node);
    } else {
      if (!effects.isEmpty()
          && (!Collections.disjoint(effects, node.inputs())
              || (node.is(Basic.LOAD)
                  && effects.stream().anyMatch(effect -> mayWrite(effect, node))))) {
        flush();
      }
      window.add(node);
    }
    if (window.size() + effects.size() >= WINDOW) {
      flush();
    }
  }

  private static boolean mayWrite(Node effect, Node load) {
    if (!effect.is(Basic.STORE) && !(effect.op() instanceof Atomic)) {
      return !effect.is(Control.COUNT);
    }
    Node written = effect.input(0);
    Node read = load.input(0);
    // Two descriptors may be one buffer, but nothing else is a variable's memory.
    return written.equals(read)
        || !written.isConstant()
        || !read.isConstant()
        || Math.min(written.immediate(), read.immediate()) >= Batch.FIRST_HOST;
  }

  private void flush() {
    List<Node> scalars = window.stream().filter(node -> kinds.of(node) == Kind.SCALAR).toList();
    if (scalars.size() == window.size()
        && effects.stream()
            .allMatch(effect -> effect.is(Basic.STORE) && !kinds.tree().isVarying(effect))) {
      // With no lanes to work on, as in a lone call, the stores are scalar code too.
      scalars = Words.concat(scalars, List.copyOf(effects));
      effects.clear();
    }
    for (int from = 0; from < scalars.size(); from += MOST_SCALARS) {
      units.add(
          new Unit.Scalars(scalars.subList(from, Math.min(scalars.size(), from + MOST_SCALARS))));
    }
    List<Node> nodes =
        kinds.groupLoads(window.stream().filter(node -> kinds.of(node) != Kind.SCALAR).toList());
    Map<Node, Integer> rounds = rounds(nodes);
    for (List<Node> round :
        nodes.stream()
            .collect(
                Collectors.groupingBy(
                    node -> rounds.getOrDefault(node, 0), TreeMap::new, Collectors.toList()))
            .values()) {
      addKernels(round.stream().filter(node -> kinds.of(node) == Kind.KERNEL).toList());
      addApart(round.stream().filter(node -> kinds.of(node) == Kind.APART).toList());
    }
    addApart(List.copyOf(effects));
    window.clear();
    effects.clear();
  }

  /**
   * Each round is kernels and then the steps apart. Those come as early as they can, so that rounds
   * are few; the kernels' nodes as late, so that values are used where they are made.
   */
  private Map<Node, Integer> rounds(List<Node> nodes) {
    Map<Node, Integer> rounds = new HashMap<>();
    int last = 0;
    List<List<Node>> groups = Loads.groups(nodes, kinds::key);
    for (List<Node> group : groups) {
      int round = 0;
      for (Node input : Loads.inputs(group)) {
        Integer earlier = rounds.get(input);
        boolean mustWait =
            earlier != null
                && kinds.of(input) == Kind.APART
                && kinds.of(group.get(0)) == Kind.KERNEL;
        round = Math.max(round, earlier == null ? 0 : mustWait ? earlier + 1 : earlier);
      }
      for (Node node : group) {
        rounds.put(node, round);
      }
      last = Math.max(last, round);
    }
    Map<Node, Integer> firstUse = new HashMap<>();
    for (int i = groups.size() - 1; i >= 0; i--) {
      List<Node> group = groups.get(i);
      int round =
          kinds.of(group.get(0)) == Kind.KERNEL ? last : rounds.getOrDefault(group.get(0), 0);
      for (Node node : group) {
        round = Math.min(round, firstUse.getOrDefault(node, last));
      }
      for (Node node : group) {
        rounds.put(node, round);
        for (Node input : node.inputs()) {
          firstUse.merge(input, round, Math::min);
        }
      }
    }
    return rounds;
  }

  private void addKernels(List<Node> nodes) {
    if (!forKernels) {
      units.add(new Unit.Lanes(nodes, 1));
      return;
    }
    for (List<Node> kernel : Cuts.of(nodes, kinds)) {
      int copies =
          Math.max(kinds.leastCopies(kernel), kinds.weight(kernel) <= Cuts.HEAVIEST / 2 ? 2 : 1);
      units.add(new Unit.Lanes(Interleaving.of(kernel, copies, kinds), copies));
    }
  }

  private void addApart(List<Node> nodes) {
    if (!nodes.isEmpty()) {
      units.add(new Unit.Apart(nodes));
    }
  }
}
