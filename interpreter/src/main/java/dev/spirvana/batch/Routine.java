package dev.spirvana.batch;

import dev.spirvana.ir.Node;
import java.util.List;
import java.util.function.Consumer;

/**
 * A straight list of nodes, ready to run. Each node's value stays in the frame until the next
 * routine runs.
 */
public final class Routine implements Step {
  private final List<Node> nodes;
  private final int[] operands;
  private final Step[] steps;
  private final Node[] stepNodes;

  Routine(List<Node> nodes, int[] operands, Step[] steps, Node[] stepNodes) {
    this.nodes = nodes;
    this.operands = operands;
    this.steps = steps;
    this.stepNodes = stepNodes;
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

  /** Runs, and announces each node that has an effect once its inputs are computed. */
  public void run(Frame frame, Consumer<Node> beforeEffect) {
    for (int i = 0; i < steps.length; i++) {
      if (stepNodes[i].op().hasEffect()) {
        beforeEffect.accept(stepNodes[i]);
      }
      steps[i].run(frame);
    }
  }
}
