package dev.spirvana.ir;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** One operation and its result: a 32-bit word in every lane of a batch. Compared by identity. */
public final class Node {
  private final int id;
  private final Operation op;
  private final int immediate;
  private final Node[] inputs;

  Node(int id, Operation op, int immediate, Node[] inputs) {
    this.id = id;
    this.op = op;
    this.immediate = immediate;
    this.inputs = inputs;
  }

  /** The position in its builder's list; inputs come earlier. */
  public int id() {
    return id;
  }

  public Operation op() {
    return op;
  }

  /** A constant's bits, or whatever number {@link #op} documents. */
  public int immediate() {
    return immediate;
  }

  public int inputCount() {
    return inputs.length;
  }

  public Node input(int index) {
    return inputs[index];
  }

  public List<Node> inputs() {
    return Collections.unmodifiableList(Arrays.asList(inputs));
  }

  public boolean is(Operation other) {
    return op.equals(other);
  }

  public boolean isConstant() {
    return op == Basic.CONSTANT;
  }

  public boolean isConstant(int bits) {
    return isConstant() && immediate == bits;
  }

  /** Whether it flips the sign bit of its first input, as an unsigned comparison does. */
  public boolean flipsSign() {
    return op == Prim.XOR && inputs[1].isConstant(Integer.MIN_VALUE);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("v" + id + " = " + op);
    if (immediate != 0 || isConstant()) {
      text.append(" #").append(immediate);
    }
    for (Node input : inputs) {
      text.append(
          input.isConstant() ? " 0x" + Integer.toHexString(input.immediate) : " v" + input.id);
    }
    return text.toString();
  }
}
