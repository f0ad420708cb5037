package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.LoadStep;
import dev.spirvana.batch.Step;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.jit.internal.graph.Loads;
import dev.spirvana.jit.internal.graph.Tree;
import dev.spirvana.jit.internal.kernel.NeighbourKernel;
import dev.spirvana.semantics.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the steps for loads that run apart from kernels, and pairs those that read neighbours. */
final class LoadSteps {
  private final Tree tree;
  private final Allocation allocation;
  private final @Nullable NeighbourKernel neighbours;

  LoadSteps(Tree tree, Allocation allocation, @Nullable NeighbourKernel neighbours) {
    this.tree = tree;
    this.allocation = allocation;
    this.neighbours = neighbours;
  }

  /** Whether each of the second loads may read the word after one of the first, and run with it. */
  boolean areNeighbours(List<Node> first, List<Node> second) {
    return Stream.concat(first.stream(), second.stream()).allMatch(this::mayPair)
        && !first.contains(second.get(0).input(1))
        && (first.size() == 1 || !follows(first.get(0), first.get(1)))
        && Words.map(first, LoadSteps::place).equals(Words.map(second, LoadSteps::place));
  }

  private static List<Node> place(Node load) {
    return List.of(load.input(0), load.input(2));
  }

  /** For two groups that {@link #areNeighbours}. {@link Allocation} keeps both indices for them. */
  List<Step> of(List<Node> first, List<Node> second) {
    return Words.zip(first, second, this::pair);
  }

  /** For loads that share an index. */
  List<Step> of(List<Node> group) {
    List<Step> steps = new ArrayList<>();
    List<Node> single = new ArrayList<>();
    for (Deque<Node> rest = new ArrayDeque<>(group); !rest.isEmpty(); ) {
      Node load = rest.remove();
      if (!rest.isEmpty() && follows(load, rest.element())) {
        steps.add(pair(load, rest.remove()));
      } else {
        single.add(load);
      }
    }
    if (!single.isEmpty()) {
      steps.add(plain(single));
    }
    return steps;
  }

  private boolean mayPair(Node load) {
    return neighbours != null
        && Loads.isLoad(load)
        && !tree.isVarying(load.input(0))
        && !tree.isVarying(load.input(2))
        && tree.isVarying(load.input(1))
        && !load.input(1).is(Basic.LANE);
  }

  /** Whether the second load's displacement is, or mostly is, 1 more than the first's. */
  private boolean follows(Node first, Node second) {
    return mayPair(first) && mayPair(second) && isNext(first.input(2), second.input(2));
  }

  private static boolean isNext(Node a, Node b) {
    if (a.isConstant() || !b.is(Prim.IADD)) {
      return a.isConstant() && b.isConstant(a.immediate() + 1);
    } else if (b.inputs().contains(a)) {
      Node step = b.input(b.input(0).equals(a) ? 1 : 0);
      return (step.is(Prim.IMIN) ? step.input(1) : step).isConstant(1);
    }
    return a.is(Prim.IADD) && a.input(0).equals(b.input(0)) && isNext(a.input(1), b.input(1));
  }

  private Step pair(Node first, Node second) {
    Step fallback =
        Loads.shareIndex(first, second)
            ? plain(List.of(first, second))
            : plain(List.of(first)).then(plain(List.of(second)));
    return Objects.requireNonNull(neighbours)
        .step(operands(first), operands(second), Allocation.SPARE, fallback);
  }

  private NeighbourKernel.Load operands(Node load) {
    int[] in = allocation.inputOperands(load);
    return new NeighbourKernel.Load(in[0], in[1], in[2], allocation.operand(load));
  }

  private Step plain(List<Node> group) {
    int[] in = allocation.inputOperands(group.get(0));
    return new LoadStep(
        in[0],
        in[1],
        group.stream().mapToInt(load -> allocation.operand(load.input(2))).toArray(),
        group.stream().mapToInt(allocation::operand).toArray());
  }
}
