package dev.spirvana.check;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Routine;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.ir.Atomic;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import java.util.BitSet;

/** A node that loads, stores or updates a word in each lane, read from a frame after it has run. */
final class Access {
  private static final int MASK = 3;

  private final Machine machine;
  private final Frame frame;
  private final Node node;
  private final int[] operands;

  Access(Machine machine, Routine routine, Node node) {
    this.machine = machine;
    this.frame = machine.frame();
    this.node = node;
    this.operands = node.inputs().stream().mapToInt(routine::operand).toArray();
  }

  static boolean isAccess(Node node) {
    return node.is(Basic.READ)
        || node.is(Basic.LOAD)
        || node.is(Basic.STORE)
        || node.op() instanceof Atomic;
  }

  Node node() {
    return node;
  }

  boolean isAtomic() {
    return node.op() instanceof Atomic;
  }

  boolean writes() {
    return node.op().hasEffect() && !node.is(Atomic.LOAD);
  }

  /** The region of the first active lane. Those of other lanes are of the same storage class. */
  int region() {
    return frame.get(operands[0], machine.activeLanes().nextSetBit(0));
  }

  int index(int lane) {
    return frame.get(operands[1], lane) + frame.get(operands[2], lane);
  }

  /** The word that a lane stores. */
  int value(int lane) {
    return frame.get(operands[MASK + 1], lane);
  }

  /** The lanes that make the access. The caller must not change the set. */
  BitSet lanes() {
    return operands.length > MASK ? Lanes.where(machine, operands[MASK]) : machine.activeLanes();
  }

  boolean inBounds(int lane) {
    return frame.batch().region(frame.get(operands[0], lane)).contains(index(lane));
  }

  /** Whether no lane is out of bounds, by a quick test that inactive lanes can fail too. */
  boolean surelyInBounds() {
    if (operands[1] == Frame.LANE_NUMBERS && operands[0] < 0 && region() == Batch.PRIVATE) {
      return true;
    }
    if (operands[0] >= 0) {
      return false;
    }
    if (operands[1] < 0 && operands[2] < 0) {
      return inBounds(0);
    }
    int last = frame.batch().region(region()).length() - 1;
    int[] index = frame.lanes(operands[1]);
    int[] displacement = frame.lanes(operands[2]);
    int signs = 0;
    for (int lane = frame.from(), end = frame.to(); lane < end; lane++) {
      int at = index[lane] + displacement[lane];
      signs |= at | (last - at);
    }
    return signs >= 0;
  }

  /** The row of private memory that all active lanes access; -1 if they differ or miss. */
  int commonRow() {
    int capacity = frame.batch().capacity();
    if (operands[1] == Frame.LANE_NUMBERS && operands[2] < 0) {
      return frame.get(operands[2], 0) / capacity;
    }
    BitSet active = machine.activeLanes();
    int first = active.nextSetBit(0);
    int[] index = frame.lanes(operands[1]);
    int[] mask = frame.lanes(Machine.ACTIVE);
    int start = index[first] - first;
    int differences = 0;
    for (int lane = first, end = active.length(); lane < end; lane++) {
      differences |= (index[lane] - lane - start) & mask[lane];
    }
    return differences == 0 && operands[2] < 0 && inBounds(first) ? index(first) / capacity : -1;
  }
}
