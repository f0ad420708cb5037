package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Region;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Loads;
import dev.spirvana.jit.internal.graph.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Two loads that may read neighbouring words, and how often they have been seen to.
 *
 * @see dev.spirvana.jit.internal.kernel.LoadPattern.Shape#NEIGHBOURS
 */
final class Neighbours {
  final List<Node> loads;

  private final int[] first;
  private final int[] second;
  private long fitting;
  private long all;

  Neighbours(List<Node> loads, Allocation allocation) {
    this.loads = loads;
    this.first = allocation.inputOperands(loads.get(0));
    this.second = allocation.inputOperands(loads.get(1));
  }

  /**
   * The pairs worth watching that start in the first of some groups, which is of loads: each load
   * with the next of its group, and with its like in the next group.
   */
  static List<List<Node>> among(List<List<Node>> groups, Tree tree) {
    List<Node> own = groups.get(0);
    List<Node> next = groups.size() > 1 ? groups.get(1) : List.of();
    List<List<Node>> pairs = new ArrayList<>();
    for (int i = 0; i < own.size(); i++) {
      if (i + 1 < own.size()) {
        pairs.add(own.subList(i, i + 2));
      }
      if (i < next.size() && Collections.disjoint(own, next.get(i).inputs())) {
        pairs.add(List.of(own.get(i), next.get(i)));
      }
    }
    pairs.removeIf(pair ->
        !pair.stream().allMatch(load -> isScattered(load, tree))
            || !pair.get(0).input(0).equals(pair.get(1).input(0)));
    return pairs;
  }

  private static boolean isScattered(Node node, Tree tree) {
    return Loads.isLoad(node)
        && !tree.isVarying(node.input(0))
        && tree.isVarying(node.input(1))
        && !tree.isVarying(node.input(2));
  }

  /** Counts the vectors of a frame that would take a kernel's quick way. */
  void sample(Frame frame, int width) {
    Region memory = frame.batch().region(frame.get(first[0], 0));
    int[] firsts = frame.lanes(first[1]);
    int[] seconds = frame.lanes(second[1]);
    int displacement = frame.get(first[2], 0);
    int gap = frame.get(second[2], 0) - displacement - 1;
    int least = Math.max(0, width - memory.base());
    int end = Math.min(memory.length() - 1, memory.words().length - memory.base() - width);
    for (int from = frame.from(); from < frame.to(); from += width, all++) {
      int lane = from;
      while (lane < from + width
          && firsts[lane] - seconds[lane] == gap
          && firsts[lane] + displacement >= least
          && firsts[lane] + displacement < end) {
        lane++;
      }
      fitting += lane == from + width ? 1 : 0;
    }
  }

  double fittingShare() {
    return all == 0 ? 0 : (double) fitting / all;
  }
}
