package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Frame;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Operation;
import dev.spirvana.ir.Prim;
import dev.spirvana.ir.Table;
import dev.spirvana.program.StepCounter;
import java.util.List;

/** Computes nodes that have one value for all lanes, without generating code. */
final class ScalarTask implements Task {
  private static final int STRIDE = 6;

  private final Node[] nodes;

  /** For each node, the scalars of its result and of up to five inputs. */
  private final int[] places;

  ScalarTask(List<Node> nodes, Allocation allocation) {
    this.nodes = nodes.toArray(new Node[0]);
    this.places = new int[STRIDE * nodes.size()];
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      places[STRIDE * i] = ~allocation.operand(node);
      for (int k = 0; k < node.inputCount(); k++) {
        places[STRIDE * i + 1 + k] = ~allocation.operand(node.input(k));
      }
    }
  }

  @Override
  @SuppressWarnings("IfChainToSwitch") // A switch on types would cost more than the operations.
  public void run(Frame frame, StepCounter steps) {
    int[] scalars = frame.scalars();
    for (int i = 0, at = 0; i < nodes.length; i++, at += STRIDE) {
      Operation op = nodes[i].op();
      int a = scalars[places[at + 1]];
      int b = scalars[places[at + 2]];
      int c = scalars[places[at + 3]];
      int result;
      if (op instanceof Prim prim) {
        result = prim.apply(a, b, c);
      } else if (op == Basic.READ || op == Basic.LOAD) {
        result = frame.batch().region(a).get(b + c);
      } else if (op == Basic.STORE) {
        result = scalars[places[at + 5]];
        frame.batch().region(a).set(b + c, scalars[places[at + 4]], result);
      } else if (op == Basic.PARAMETER) {
        result = frame.batch().parameters()[nodes[i].immediate()];
      } else if (op == Basic.SIZE) {
        result = (int) frame.batch().region(a).bytes();
      } else {
        result = op instanceof Table table ? table.get(a) : a;
      }
      scalars[places[at]] = result;
    }
  }
}
