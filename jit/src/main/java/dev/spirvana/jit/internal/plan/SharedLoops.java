package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.LoadStep;
import dev.spirvana.batch.RecordStoreStep;
import dev.spirvana.batch.Step;
import dev.spirvana.batch.Steps;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.jit.internal.graph.Assumption;
import dev.spirvana.jit.internal.graph.Control;
import dev.spirvana.jit.internal.graph.Loads;
import dev.spirvana.jit.internal.graph.Permutation;
import dev.spirvana.jit.internal.graph.Tree;
import dev.spirvana.jit.internal.kernel.KernelCompiler;
import dev.spirvana.semantics.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes tasks of the loops that all programs share, one for each node or group of loads.
 *
 * @param watcher the profile that the tasks fill, if any
 */
record SharedLoops(
    Tree tree, Allocation allocation, @Nullable Profile watcher, KernelCompiler compiler) {
  Task task(List<Node> nodes) {
    List<Step> steps = new ArrayList<>();
    List<List<Node>> groups = Loads.groups(nodes, Loads::place);
    for (int at = 0, taken; at < groups.size(); at += taken) {
      List<List<Node>> rest = groups.subList(at, groups.size());
      Node node = rest.get(0).get(0);
      List<Node> record =
          rest.stream().limit(RecordStoreStep.WORDS).map(group -> group.get(0)).toList();
      if (Loads.isLoad(node)) {
        taken = 1;
        watch(rest, steps);
        steps.add(load(rest.get(0)));
      } else if (isRecord(record)) {
        taken = record.size();
        steps.add(
            new RecordStoreStep(
                Words.map(record, allocation::inputOperands),
                Words.map(record, store -> step(store, allocation.inputOperands(store))),
                compiler.width()));
      } else {
        taken = 1;
        steps.add(step(node, allocation.inputOperands(node)));
      }
    }
    return new Task.Plain(steps.toArray(new Step[0]));
  }

  /** Watches the first of some groups, which is of loads. */
  private void watch(List<List<Node>> groups, List<Step> steps) {
    if (watcher != null) {
      Node load = groups.get(0).get(0);
      steps.add(watcher.watchLoad(load, allocation.operand(load.input(1))));
      if (compiler.width() > 1) {
        for (List<Node> pair : Neighbours.among(groups, tree)) {
          steps.add(watcher.watch(new Neighbours(pair, allocation)));
        }
      }
    }
  }

  /** For loads that share an index. */
  private Step load(List<Node> group) {
    int[] in = allocation.inputOperands(group.get(0));
    return new LoadStep(
        in[0],
        in[1],
        group.stream().mapToInt(load -> allocation.operand(load.input(2))).toArray(),
        group.stream().mapToInt(allocation::operand).toArray());
  }

  private boolean isRecord(List<Node> nodes) {
    Node first = nodes.get(0);
    return first.is(Basic.STORE)
        && nodes.size() == RecordStoreStep.WORDS
        && !tree.isVarying(first.input(0))
        && tree.isVarying(first.input(1))
        && !first.input(1).is(Basic.LANE)
        && nodes.stream()
            .allMatch(store ->
                store.is(Basic.STORE)
                    && store.inputs().subList(0, 2).equals(first.inputs().subList(0, 2))
                    && store.input(3).equals(first.input(3))
                    && !tree.isVarying(store.input(2)));
  }

  private Step step(Node node, int[] in) {
    int result = allocation.operand(node);
    if (node.is(Assumption.SMALL)) {
      return Steps.copy(result, in[0])
          .then(frame ->
              Assumption.check(frame.lanes(result), frame.from(), frame.to(), Assumption.LIMIT));
    }
    if (node.op() instanceof Permutation permutation) {
      return permutation.step(result, in[0]);
    }
    Step plain = node.is(Control.COPY) ? Steps.copy(result, in[0]) : Steps.of(node, result, in);
    if (node.is(Basic.STORE)) {
      return compiler.stores().step(in, plain);
    }
    return node.op() instanceof Prim prim
        ? compiler.primitives().step(prim, result, in, plain)
        : plain;
  }
}
