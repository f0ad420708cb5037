package dev.spirvana.batch;

import dev.spirvana.ir.Node;
import java.util.List;

/**
 * A straight list of nodes, ready to run. Each node's value stays in the frame until the next
 * routine runs.
 */
public final class Routine implements Step {
  private final List<Node> nodes;
  private final int[] operands;
  private final Step[] steps;

  Routine(List<Node> nodes, int[] operands, Step[] steps) {
    this.nodes = nodes;
    this.operands = operands;
    this.steps = steps;
  }

  /** The nodes that it computes, in order. */
  public List<Node> nodes() {
    return nodes;
  }

  /** Where a node's value is. */
  public int operand(Node node) {
    return operands[node.id()];
  }

  @Override
  public void run(Frame frame) {
    for (Step step : steps) {
      step.run(frame);
    }
  }
}
