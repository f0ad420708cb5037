package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Flattener.Target;
import dev.spirvana.model.Block;
import dev.spirvana.semantics.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lowers loops for the {@link Flattener}: unrolled if they are of a constant length and within a
 * budget, or else with phis.
 */
final class Loops {
  private static final int SMALL_ITERATION = 48;
  private static final int MOST_UNROLLED_NODES = 256;
  private static final int MOST_UNROLLED_SMALL_NODES = 768;
  private static final int MOST_UNROLLED_ITERATIONS = 64;

  /** For a loop that may go over a vector's components. Unrolled, each pass computes only one. */
  private static final int MOST_UNROLLED_PICKING_NODES = 2048;

  private static final int COMPONENTS = 4;

  /** Lowers one pass through a loop, from an edge into its header. */
  @FunctionalInterface
  interface Body {
    Iteration lower(Edge entry);
  }

  /** The edges that lead back to the header, if any, and those that leave the loop. */
  record Iteration(@Nullable List<Edge> again, Map<Target, List<Edge>> exits) {}

  private final Builder builder;
  private final Guards guards;
  private final List<SourceLoop> sources = new ArrayList<>();

  /**
   * For the header label of each loop that does not unroll, the words that it is known to change,
   * by id.
   */
  private final Map<Integer, Map<Integer, BitSet>> changing = new HashMap<>();

  Loops(Builder builder, Guards guards) {
    this.builder = builder;
    this.guards = guards;
  }

  List<SourceLoop> sources() {
    return sources;
  }

  /**
   * Gives the edges that leave the loop.
   *
   * @param picks whether its own function, within it, takes a computed vector's component by a
   *     variable index
   */
  Map<Target, List<Edge>> lower(Block header, Edge entry, Body body, boolean picks) {
    Map<Target, List<Edge>> exits =
        changing.containsKey(header.label()) ? null : unroll(header, entry, body, picks);
    while (exits == null) {
      exits = roll(header, entry, body);
    }
    return exits;
  }

  private int number(Block header, int iterations) {
    sources.add(new SourceLoop(header, iterations));
    return sources.size() - 1;
  }

  private @Nullable Map<Target, List<Edge>> unroll(
      Block header, Edge entry, Body body, boolean picks) {
    Guards.Scope scope = guards.begin();
    Edge next = entry.along(entry.path());
    for (int done = 0; ; done++) {
      Iteration iteration = body.lower(next);
      if (iteration.again() == null) {
        guards.end(scope);
        if (done > 0) {
          builder.node(Control.COUNT, number(header, done), guards.mask(entry.path()).node());
        }
        return iteration.exits();
      }
      next = Edge.merge(iteration.again(), guards);
      int size = builder.size() - scope.start();
      int budget =
          picks && done < COMPONENTS
              ? MOST_UNROLLED_PICKING_NODES
              : size <= SMALL_ITERATION * (done + 1)
                  ? MOST_UNROLLED_SMALL_NODES
                  : MOST_UNROLLED_NODES;
      if (!iteration.exits().isEmpty()
          || !next.path().equals(entry.path())
          || size > budget
          || done == MOST_UNROLLED_ITERATIONS) {
        noteChanges(header, entry.values(), next.values());
        guards.abandon(scope);
        return null;
      }
    }
  }

  /** Says whether any word that differs had not been known to change. */
  private boolean noteChanges(
      Block header, Map<Integer, List<Int>> before, Map<Integer, List<Int>> after) {
    Map<Integer, BitSet> known = changing.computeIfAbsent(header.label(), _ -> new HashMap<>());
    boolean news = false;
    for (Map.Entry<Integer, List<Int>> value : before.entrySet()) {
      List<Int> later = after.getOrDefault(value.getKey(), value.getValue());
      for (int i = 0; i < later.size(); i++) {
        if (!later.get(i).node().equals(value.getValue().get(i).node())) {
          BitSet words = known.computeIfAbsent(value.getKey(), _ -> new BitSet());
          news |= !words.get(i);
          words.set(i);
        }
      }
    }
    return news;
  }

  /**
   * Only words that are known to change get phis, so that constants stay constant. Null if more
   * turn up.
   */
  private @Nullable Map<Target, List<Edge>> roll(Block header, Edge entry, Body body) {
    Bool entering = guards.mask(entry.path());
    Guards.Scope scope = guards.begin();
    builder.node(Control.LOOP, number(header, 0));
    Bool live = phi(entering.bits()).asBool();
    Path inside = entry.path().narrowedTo(live);
    Edge first = entry.along(inside);
    Map<Integer, BitSet> carried =
        new LinkedHashMap<>(changing.getOrDefault(header.label(), Map.of()));
    carried.keySet().retainAll(first.values().keySet());
    carried.forEach((id, words) ->
        first
            .values()
            .computeIfPresent(
                id,
                (_, old) ->
                    Words.generate(old.size(), i -> words.get(i) ? phi(old.get(i)) : old.get(i))));
    guards.enter(inside, true);
    Iteration iteration = body.lower(first.along(inside));
    guards.widenTo(scope);

    Edge again = iteration.again() == null ? null : Edge.merge(iteration.again(), guards);
    if (again != null && noteChanges(header, first.values(), again.values())) {
      guards.abandon(scope);
      return null;
    }
    Bool repeats = again == null ? builder.bool(false) : again.path().relativeTo(inside);
    List<Node> ends =
        new ArrayList<>(
            List.of(repeats.node(), live.node(), live.node(), live.and(repeats).node()));
    carried.forEach((id, words) -> {
      List<Int> phis = Objects.requireNonNull(first.values().get(id));
      List<Int> next = again == null ? phis : again.values().getOrDefault(id, phis);
      words.stream().forEach(i -> ends.addAll(List.of(phis.get(i).node(), next.get(i).node())));
    });
    Map<Target, List<Edge>> exits =
        leave(iteration.exits(), entry.path(), inside, new LastValues(live, scope.start(), ends));
    guards.end(scope);
    builder.forget(scope.start(), node -> true);
    builder.node(Control.END_LOOP, ends.toArray(new Node[0]));
    return exits;
  }

  /** One edge to each target, with the values that each lane had when it left. */
  private Map<Target, List<Edge>> leave(
      Map<Target, List<Edge>> exits, Path outside, Path inside, LastValues last) {
    List<Edge> merged = Words.map(List.copyOf(exits.values()), edges -> Edge.merge(edges, guards));
    List<Path> paths =
        outside.split(
            Words.map(merged, edge -> last.of(edge.path().relativeTo(inside).bits()).asBool()));
    Map<Target, List<Edge>> left = new LinkedHashMap<>();
    for (Target target : exits.keySet()) {
      Edge edge = merged.get(left.size()).along(paths.get(left.size()));
      edge.values().replaceAll((id, words) -> Words.map(words, last::of));
      left.put(target, List.of(edge));
    }
    return left;
  }

  private Int phi(Int first) {
    return builder.word(builder.node(Control.PHI, first.node()));
  }

  /** Makes the {@link Control#LAST} of each value that a loop defines, once. */
  private final class LastValues {
    private final Bool live;
    private final int loopStart;
    private final List<Node> ends;
    private final Map<Node, Int> made = new HashMap<>();

    LastValues(Bool live, int loopStart, List<Node> ends) {
      this.live = live;
      this.loopStart = loopStart;
      this.ends = ends;
    }

    Int of(Int value) {
      if (value.isConstant() || value.node().id() < loopStart) {
        return value;
      }
      return made.computeIfAbsent(
          value.node(),
          node -> {
            Node kept = phi(builder.integer(0)).node();
            Node last = builder.node(Control.LAST, live.node(), node, kept);
            ends.addAll(List.of(kept, last));
            return builder.word(last);
          });
    }
  }
}
