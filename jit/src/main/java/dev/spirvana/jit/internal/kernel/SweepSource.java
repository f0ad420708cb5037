package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Analysis;
import dev.spirvana.jit.internal.graph.Graph;
import dev.spirvana.jit.internal.graph.Optimizer;
import java.util.List;

/**
 * What the kernel of a {@link dev.spirvana.jit.Sweep} computes. Its operands are the values of its
 * parameters, its regions are the frame's first registers, and {@link Basic#LANE} is the column.
 *
 * @param nodes those that are needed
 * @param copies how many vectors to work on at once
 */
public record SweepSource(List<Node> nodes, Analysis analysis, int copies) {
  /** The parameter with the row in hand, which starts as the first. */
  public static final int ROW = 0;

  public static final int END_ROW = 1;

  /** The parameter with the first column in hand that the row has not yet had. */
  public static final int FIRST_NEW = 2;

  public static final int FIRST_FREE = 3;
  public static final int PARAMETERS = 32;
  public static final int REGIONS = 4;

  /** The region whose three words are stored a row's first column, its end and its limit. */
  public static final int BOUNDS = -1;

  /** The region that stands for the work array, in which each lane of a vector keeps counts. */
  public static final int COUNTS = -2;

  public static SweepSource of(Builder builder, boolean vectors, int copies) {
    Graph graph = Optimizer.optimize(new Graph(builder.nodes(), List.of(), 0, 0), vectors, false);
    Analysis analysis = new Analysis(graph.nodes());
    return new SweepSource(
        graph.nodes().stream().filter(analysis::isNeeded).toList(), analysis, copies);
  }

  /** What is stored to a word of {@link #BOUNDS}. */
  Node bound(int word) {
    return nodes.stream()
        .filter(node -> isBound(node) && node.input(1).isConstant(word))
        .findFirst()
        .orElseThrow()
        .input(4);
  }

  static boolean isBound(Node node) {
    return node.is(Basic.STORE) && node.input(0).isConstant(BOUNDS);
  }
}
