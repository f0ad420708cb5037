package dev.spirvana.interpreter;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Routine;
import dev.spirvana.ir.Atomic;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Message;
import dev.spirvana.ir.Node;
import dev.spirvana.model.Block;
import java.util.List;

/**
 * One instruction, or one end of the harness, ready to run: a routine that computes, and
 * assignments that then keep its results in the active lanes.
 *
 * @param branches for a terminator, where lanes go
 */
public record Action(Routine routine, List<Assignment> assignments, List<Branch> branches) {
  /** Whether it may change anything that outlasts the batch. */
  boolean leavesTraces() {
    for (Node node : routine.nodes()) {
      boolean accesses = node.is(Basic.STORE) || node.op() instanceof Atomic;
      if (node.op() instanceof Message
          || (accesses
              && !node.input(0).isConstant(Batch.PRIVATE)
              && !node.input(0).isConstant(Batch.WORKGROUP))) {
        return true;
      }
    }
    return false;
  }

  /** Keeps a node's value in a register. */
  public record Assignment(int register, Node value) {}

  /** Sends the lanes in which a node holds to a block. */
  public record Branch(Block target, Node condition) {}
}
