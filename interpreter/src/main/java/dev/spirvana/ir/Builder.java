package dev.spirvana.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects nodes in execution order, folding constants and sharing equal pure nodes. */
public final class Builder {
  /** An index that is out of bounds in every region, whatever displacement is added. */
  public static final int NOWHERE = Integer.MIN_VALUE;

  private final List<Node> nodes = new ArrayList<>();
  private final Map<Key, Node> shared = new HashMap<>();

  /** For each half that {@link SmallFloats} has made, the float that it rounded. */
  final Map<Node, Real> halved = new HashMap<>();

  /** The bits that the number of a lane may have. */
  int laneBits = -1;

  private final Simplifier simplifier = new Simplifier(this);
  private final boolean tracksUndefined;

  private static final class Key {
    private final Operation op;
    private final int immediate;
    private final Node[] inputs;

    Key(Operation op, int immediate, Node[] inputs) {
      this.op = op;
      this.immediate = immediate;
      this.inputs = inputs;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && op.equals(key.op)
          && immediate == key.immediate
          && Arrays.equals(inputs, key.inputs);
    }

    @Override
    public int hashCode() {
      int hash = op.hashCode() * 31 + immediate;
      for (Node input : inputs) {
        hash = hash * 1021 + input.id();
      }
      return hash;
    }
  }

  /** For code that only runs on batches of at most so many lanes. */
  public static Builder forLanes(int lanes) {
    Builder builder = new Builder();
    builder.laneBits = -1 >>> Integer.numberOfLeadingZeros(lanes - 1);
    return builder;
  }

  public Builder() {
    this(false);
  }

  public Builder(boolean tracksUndefined) {
    this.tracksUndefined = tracksUndefined;
  }

  /** A builder that adds to a list of nodes, and shares none of them. */
  public static Builder after(List<Node> earlier) {
    Builder builder = new Builder();
    builder.nodes.addAll(earlier);
    return builder;
  }

  /** Whether {@link Undefined} nodes are kept. */
  public boolean tracksUndefined() {
    return tracksUndefined;
  }

  public List<Node> nodes() {
    return Collections.unmodifiableList(nodes);
  }

  public int size() {
    return nodes.size();
  }

  public Node node(Operation op, Node... inputs) {
    return node(op, 0, inputs);
  }

  /** The node for an operation, or a simpler or earlier one with the same bits. */
  public Node node(Operation op, int immediate, Node... inputs) {
    Node simpler = simplifier.simplify(op, immediate, inputs);
    if (simpler != null) {
      return simpler;
    }
    if (!op.pure()) {
      return append(op, immediate, inputs);
    }
    Key key = new Key(op, immediate, inputs);
    Node node = shared.get(key);
    if (node == null) {
      node = append(op, immediate, inputs);
      shared.put(key, node);
    }
    return node;
  }

  private Node append(Operation op, int immediate, Node[] inputs) {
    Node node = new Node(nodes.size(), op, immediate, inputs);
    nodes.add(node);
    return node;
  }

  /**
   * Stops sharing some of the nodes from position {@code start} on, because they may not have run.
   */
  public void forget(int start, Predicate<Node> which) {
    for (Node node : nodes.subList(start, nodes.size())) {
      if (node.inputCount() > 0 && which.test(node)) {
        unshare(node);
      }
    }
  }

  /** Removes the nodes from position {@code start} on. */
  public void truncate(int start) {
    List<Node> removed = nodes.subList(start, nodes.size());
    removed.forEach(this::unshare);
    removed.clear();
  }

  private void unshare(Node node) {
    shared.remove(new Key(node.op(), node.immediate(), node.inputs().toArray(new Node[0])), node);
  }

  public Node constant(int bits) {
    return node(Basic.CONSTANT, bits);
  }

  public Int integer(int value) {
    return word(constant(value));
  }

  public Real real(float value) {
    return integer(Float.floatToRawIntBits(value)).asReal();
  }

  public Bool bool(boolean value) {
    return integer(value ? -1 : 0).asBool();
  }

  public Int word(Node node) {
    return new Int(this, node, null);
  }

  /** See {@link Basic#LANE}. */
  public Int lane() {
    return word(node(Basic.LANE));
  }

  /** See {@link Basic#INPUT}. */
  public Int input(int number) {
    return word(node(Basic.INPUT, number));
  }

  /** See {@link Basic#PARAMETER}. */
  public Int parameter(int number) {
    return word(node(Basic.PARAMETER, number));
  }

  /** A word in memory that may change during a run. */
  public Address address(Int region, Int index) {
    return new Address(region, index, integer(0), true);
  }
}
