package dev.spirvana.batch;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns straight lists of nodes into {@link Routine}s that take turns on one frame. */
public final class Routines {
  private final Frame frame;
  private final int firstTemporary;
  private final Map<Integer, Integer> constants = new HashMap<>();
  private final Map<Integer, Integer> parameters = new HashMap<>();
  private int scalars;

  /** Routines keep their intermediate values in the registers from {@code firstTemporary} on. */
  public Routines(Frame frame, int firstTemporary) {
    this.frame = frame;
    this.firstTemporary = firstTemporary;
  }

  /**
   * Keeps the nodes that have an effect or that {@code results} need. An INPUT may be any register.
   */
  public Routine compile(List<Node> nodes, List<Node> results) {
    boolean[] needed = new boolean[nodes.size()];
    results.forEach(result -> needed[result.id()] = true);
    for (int id = nodes.size() - 1; id >= 0; id--) {
      Node node = nodes.get(id);
      needed[id] |= node.op().hasEffect();
      for (int i = 0; needed[id] && i < node.inputCount(); i++) {
        needed[node.input(i).id()] = true;
      }
    }
    int[] operands = new int[nodes.size()];
    List<Node> kept = new ArrayList<>();
    List<Step> steps = new ArrayList<>();
    List<Node> stepNodes = new ArrayList<>();
    int next = firstTemporary;
    for (Node node : nodes) {
      if (!needed[node.id()]) {
        continue;
      }
      kept.add(node);
      if (node.isConstant()) {
        operands[node.id()] = constant(node.immediate());
      } else if (node.is(Basic.INPUT) || node.is(Basic.LANE)) {
        operands[node.id()] = node.is(Basic.LANE) ? Frame.LANE_NUMBERS : node.immediate();
      } else if (node.is(Basic.HIGH)) {
        operands[node.id()] = operands[node.input(0).id()] + 1;
      } else if (node.is(Basic.PARAMETER)) {
        int scalar = parameters.computeIfAbsent(node.immediate(), _ -> newScalar());
        operands[node.id()] = ~scalar;
        stepNodes.add(node);
        steps.add(
            running -> running.scalars()[scalar] = running.batch().parameters()[node.immediate()]);
      } else {
        int[] in = new int[node.inputCount()];
        Arrays.setAll(in, i -> operands[node.input(i).id()]);
        operands[node.id()] = next;
        stepNodes.add(node);
        steps.add(Steps.of(node, next, in));
        next += Steps.hasHighWord(node) ? 2 : 1;
      }
    }
    return new Routine(kept, operands, steps.toArray(new Step[0]), stepNodes.toArray(new Node[0]));
  }

  private int constant(int bits) {
    Integer known = constants.get(bits);
    if (known == null) {
      known = newScalar();
      frame.scalars()[known] = bits;
      constants.put(bits, known);
    }
    return ~known;
  }

  private int newScalar() {
    frame.reserveScalars(scalars + 1);
    return scalars++;
  }
}
