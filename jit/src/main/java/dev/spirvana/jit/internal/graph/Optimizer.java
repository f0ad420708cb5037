package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Paired;
import dev.spirvana.ir.Prim;
import dev.spirvana.ir.Wide;
import dev.spirvana.semantics.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Copies a graph through a new builder, which folds and shares again what has become equal. On the
 * way, loops that all lanes leave together lose their masks, phis that never change go, and so do
 * guards that would cost more than they save.
 */
public final class Optimizer {
  private static final int WORTH_A_UNIFORM_GUARD = 12;
  private static final int WORTH_A_VARYING_GUARD = 48;
  private static final int LANE_BY_LANE_COST = 6;

  private final Graph graph;
  private final Analysis analysis;
  private final boolean vectors;
  private final Builder builder = new Builder();
  private final @Nullable Node[] copies;
  private final Map<Node, Node> highWords = new HashMap<>();
  private final BitSet keptGuards = new BitSet();
  private final BitSet invariant = new BitSet();
  private final Deque<Integer> scopeStarts = new ArrayDeque<>();
  private final Deque<Runnable> restorations = new ArrayDeque<>();
  private @Nullable SmallFloors floors;
  private int classified;

  private Optimizer(Graph graph, boolean vectors) {
    this.graph = graph;
    this.analysis = new Analysis(graph.nodes());
    this.vectors = vectors;

    this.copies = new Node[graph.nodes().size()];
  }

  /**
   * Optimises a graph.
   *
   * @param vectors whether it is for vector kernels, which need {@link Expansions} and run {@link
   *     Paired} primitives and {@link Permutation}s
   * @param assumes whether the result may hold {@link Assumption}s
   */
  public static Graph optimize(Graph graph, boolean vectors, boolean assumes) {
    return new Optimizer(graph, vectors).run(assumes);
  }

  private Graph run(boolean assumes) {
    chooseGuards();
    if (assumes && vectors) {
      floors = new SmallFloors(graph.nodes(), partsLanes(), builder);
    }
    for (Node node : graph.nodes()) {
      if (node.op() instanceof Control control && control != Control.COUNT) {
        control(node, control);
      } else if (analysis.isNeeded(node)) {
        copies[node.id()] = copy(node);
      }
    }
    return graph.with(builder.nodes());
  }

  /**
   * A guard around a loop always stays, unless it only repeats the guard around a loop that does
   * not diverge.
   */
  private void chooseGuards() {
    Deque<Node> open = new ArrayDeque<>();
    Deque<Long> costs = new ArrayDeque<>();
    long cost = 0;
    for (Node node : graph.nodes()) {
      if (node.is(Control.GUARD)) {
        open.push(node);
        costs.push(cost);
      } else if (node.is(Control.END_GUARD)) {
        Node guard = open.pop();
        Node mask = guard.input(1);
        boolean varying = analysis.isVarying(guard.input(0));
        boolean redundant =
            guard.input(0).isConstant(-1) || (analysis.isLive(mask) && !analysis.diverges(mask));
        if (cost - costs.pop()
                >= (varying && !picksRange(guard.input(0))
                    ? WORTH_A_VARYING_GUARD
                    : WORTH_A_UNIFORM_GUARD)
            && !redundant) {
          keptGuards.set(guard.id());
          keptGuards.set(node.id());
          analysis.need(new ArrayDeque<>(List.of(guard.input(varying ? 1 : 0))));
        }
      } else if (node.is(Control.LOOP)) {
        cost += WORTH_A_VARYING_GUARD;
      } else if (analysis.isNeeded(node) && (node.op().hasEffect() || analysis.isVarying(node))) {
        cost += node.op() instanceof Prim ? 1 : LANE_BY_LANE_COST;
      }
    }
  }

  /** Whether a condition compares the lane's number with a scalar, and so holds in one run. */
  private boolean picksRange(Node condition) {
    return condition.op() instanceof Prim prim
        && prim.compares()
        && condition.inputs().stream()
            .map(input -> input.flipsSign() ? input.input(0) : input)
            .allMatch(input -> input.is(Basic.LANE) || !analysis.isVarying(input));
  }

  /** Finds divergent loops and varying guards, but for the first guard, which holds the shader. */
  private Predicate<Node> partsLanes() {
    int first =
        graph.nodes().stream()
            .filter(node -> node.is(Control.GUARD))
            .mapToInt(Node::id)
            .findFirst()
            .orElse(0);
    return node ->
        node.is(Control.GUARD)
            ? node.id() > first && keptGuards.get(node.id()) && analysis.isVarying(node.input(0))
            : analysis.isLive(node) && analysis.diverges(node);
  }

  private Node copyOf(Node node) {
    return Objects.requireNonNull(copies[node.id()]);
  }

  private Node copy(Node node) {
    Node[] inputs = new Node[node.inputCount()];
    Arrays.setAll(inputs, i -> copyOf(node.input(i)));
    Node cheaper =
        floors != null && node.op() instanceof Prim && analysis.isVarying(node)
            ? floors.rewrite(node, inputs[0])
            : null;
    Permutation permutation =
        node.is(Basic.SHUFFLE) && vectors ? Permutation.from(inputs[1]) : null;
    if (cheaper != null) {
      return cheaper;
    } else if ((node.is(Basic.QUAD) || node.is(Basic.SHUFFLE))
        && !analysis.isVarying(node.input(0))) {
      return inputs[0];
    } else if (permutation != null) {
      return builder.node(permutation, inputs[0]);
    } else if (node.op() instanceof Prim prim
        && vectors
        && Expansions.has(prim)
        && analysis.isVarying(node)) {
      return Expansions.of(prim, builder.word(inputs[0]), builder.word(inputs[inputs.length - 1]))
          .node();
    } else if (node.is(Basic.HIGH) && highWords.containsKey(node.input(0))) {
      return highWords.get(node.input(0));
    } else if (node.op() instanceof Wide wide && vectors) {
      List<Int> operands =
          Words.generate(
              inputs.length / 2, i -> new Int(builder, inputs[2 * i], inputs[2 * i + 1]));
      Int expanded = Doubles.expand(wide, operands);
      if (expanded != null) {
        highWords.put(node, expanded.high().node());
        return expanded.node();
      }
    }
    return builder.node(node.op(), node.immediate(), inputs);
  }

  /** Whether a phi stays: it is needed, and can change. */
  private boolean carries(Node phi) {
    Node next = analysis.next(phi);
    boolean uniformMask = analysis.isLive(phi) && !analysis.diverges(phi);
    return analysis.isNeeded(phi)
        && !uniformMask
        && !next.equals(phi)
        && !next.equals(phi.input(0));
  }

  private void control(Node node, Control control) {
    switch (control) {
      case GUARD -> {
        if (keptGuards.get(node.id())) {
          Node test = copyOf(node.input(analysis.isVarying(node.input(0)) ? 1 : 0));
          scopeStarts.push(builder.node(control, test).id());
          restorations.push(analysis.isVarying(node.input(0)) ? () -> {} : assume(node));
        }
      }
      case END_GUARD -> {
        if (keptGuards.get(node.id())) {
          endScope(control);
          restorations.pop().run();
        }
      }
      case LOOP -> scopeStarts.push(builder.node(control, node.immediate()).id());
      case END_LOOP -> endLoop(node);
      case PHI -> {
        if (analysis.isNeeded(node)) {
          copies[node.id()] =
              carries(node) ? builder.node(control, copyOf(node.input(0))) : copyOf(node.input(0));
        }
      }
      case LAST -> {
        if (analysis.isNeeded(node)) {
          Node value = copyOf(node.input(1));
          copies[node.id()] =
              analysis.diverges(node.input(0))
                  ? builder.node(Prim.SELECT, copyOf(node.input(0)), value, copyOf(node.input(2)))
                  : value;
        }
      }
      case COPY, COUNT -> throw new IllegalArgumentException(node.toString());
    }
  }

  /** Inside a guard that all lanes take alike, its mask is the one around it. Gives the undoing. */
  private Runnable assume(Node guard) {
    Node mask = guard.input(1);
    int side = mask.inputs().indexOf(guard.input(0));
    Node outside = copies[mask.id()];
    if (outside != null && mask.is(Prim.AND) && side >= 0) {
      copies[mask.id()] = copyOf(mask.input(1 - side));
    }
    return () -> copies[mask.id()] = outside;
  }

  /**
   * Afterwards the first input is all that decides: the lanes that go on or, if they never diverge,
   * a truth value.
   */
  private void endLoop(Node end) {
    Node live = end.input(1);
    Node again = copyOf(analysis.diverges(live) ? analysis.next(live) : end.input(0));
    List<Node> inputs = new ArrayList<>(List.of(again, again));
    for (int i = 2; i < end.inputCount(); i += 2) {
      if (carries(end.input(i))) {
        inputs.add(copyOf(end.input(i)));
        inputs.add(copyOf(end.input(i + 1)));
      }
    }
    endScope(Control.END_LOOP, inputs.toArray(new Node[0]));
  }

  /**
   * Nodes that are the same for a whole batch stay shared, since they will be hoisted to its start.
   */
  private void endScope(Control end, Node... inputs) {
    for (; classified < builder.size(); classified++) {
      Node node = builder.nodes().get(classified);
      invariant.set(classified, TreeBuilder.isInvariant(node, input -> invariant.get(input.id())));
    }
    builder.forget(scopeStarts.pop(), node -> !invariant.get(node.id()));
    builder.node(end, inputs);
  }
}
