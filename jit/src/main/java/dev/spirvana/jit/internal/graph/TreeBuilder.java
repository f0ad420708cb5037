package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.ir.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Nests an optimised graph's needed nodes, hoisting each out of the loops in which it does not
 * change.
 */
public final class TreeBuilder {
  private static final class Scope {
    final @Nullable Node opener;
    final List<Item> items = new ArrayList<>();
    final int depth;
    @Nullable Scope closedInto;

    Scope(@Nullable Node opener, int depth) {
      this.opener = opener;
      this.depth = depth;
    }

    /** The innermost open scope that holds this one. */
    Scope open() {
      Scope scope = this;
      while (scope.closedInto != null) {
        scope = scope.closedInto;
      }
      return scope;
    }
  }

  private final Graph graph;
  private final Analysis analysis;
  private final List<Scope> scopes = new ArrayList<>(List.of(new Scope(null, 0)));
  private final List<Item> start = new ArrayList<>();
  private final Scope[] homes;
  private final BitSet invariant = new BitSet();
  private final Set<Node> uniformCopies = new HashSet<>();
  private final Builder copies;

  private TreeBuilder(Graph graph) {
    this.graph = graph;
    this.analysis = new Analysis(graph.nodes());
    this.homes = new Scope[graph.nodes().size()];
    this.copies = Builder.after(graph.nodes());
    Arrays.fill(homes, scopes.get(0));
    analysis.need(
        graph.nodes().stream()
            .filter(node -> node.is(Control.GUARD))
            .map(guard -> guard.input(0))
            .collect(Collectors.toCollection(ArrayDeque::new)));
  }

  public static Tree build(Graph optimized) {
    return new TreeBuilder(optimized).run();
  }

  /** Whether a node has one value for a whole batch, given which of its inputs do. */
  static boolean isInvariant(Node node, Predicate<Node> inputIsInvariant) {
    boolean scalar =
        node.op() instanceof Prim
            || node.op() instanceof Table
            || node.isConstant()
            || node.is(Basic.PARAMETER)
            || node.is(Basic.READ)
            || node.is(Basic.SIZE);
    for (int i = 0; scalar && i < node.inputCount(); i++) {
      scalar = inputIsInvariant.test(node.input(i));
    }
    return scalar;
  }

  private Tree run() {
    for (Node node : graph.nodes()) {
      invariant.set(node.id(), isInvariant(node, input -> invariant.get(input.id())));
      if (node.is(Control.GUARD) || node.is(Control.LOOP)) {
        scopes.add(new Scope(node, scopes.size()));
      } else if (node.is(Control.END_GUARD) || node.is(Control.END_LOOP)) {
        close(node);
      } else if (analysis.isNeeded(node)
          && !node.isConstant()
          && !node.is(Basic.LANE)
          && !node.is(Basic.INPUT)) {
        place(node);
      }
    }
    start.addAll(top().items);
    return new Tree(graph.with(copies.nodes()), start, analysis, uniformCopies);
  }

  private Scope top() {
    return scopes.getLast();
  }

  private void place(Node node) {
    if (invariant.get(node.id())) {
      start.add(new Item.Compute(node));
      return;
    }
    Scope home = node.op().pure() ? outermostHome(node) : top();
    homes[node.id()] = home;
    if (!node.is(Control.PHI)) {
      home.items.add(new Item.Compute(node));
    }
  }

  /** The scope just outside the outermost loop that defines none of the node's inputs. */
  private Scope outermostHome(Node node) {
    int deepest = 0;
    for (int i = 0; i < node.inputCount(); i++) {
      deepest = Math.max(deepest, homes[node.input(i).id()].open().depth);
    }
    for (int depth = deepest + 1; depth < scopes.size(); depth++) {
      if (Objects.requireNonNull(scopes.get(depth).opener).is(Control.LOOP)) {
        return scopes.get(depth - 1);
      }
    }
    return top();
  }

  private void close(Node end) {
    Scope scope = top();
    Node opener = Objects.requireNonNull(scope.opener);
    Item item =
        end.is(Control.END_GUARD)
            ? new Item.Guard(opener.input(0), scope.items)
            : loop(scope, opener, end);
    scopes.remove(scope.depth);
    scope.closedInto = top();
    if (item instanceof Item.Loop || !scope.items.isEmpty()) {
      top().items.add(item);
    }
  }

  private Item loop(Scope scope, Node opener, Node end) {
    List<Item.Carried> carried = new ArrayList<>();
    Set<Node> taken = new HashSet<>();
    for (int i = 2; i < end.inputCount(); i += 2) {
      Node phi = end.input(i);
      Node next = end.input(i + 1);
      if (analysis.isNeeded(phi)) {
        boolean own =
            homes[next.id()].open().equals(scope)
                && !(next.is(Control.PHI) && homes[next.id()].equals(scope))
                && analysis.isVarying(next) == analysis.isVarying(phi)
                && taken.add(next);
        if (!own) {
          next = copies.node(Control.COPY, next);
          scope.items.add(new Item.Compute(next));
          if (!analysis.isVarying(phi)) {
            uniformCopies.add(next);
          }
        }
        carried.add(new Item.Carried(phi, next));
      }
    }
    return new Item.Loop(
        graph.loops().get(opener.immediate()).header(), carried, end.input(0), scope.items);
  }
}
