package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Steps;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Item;
import dev.spirvana.jit.internal.graph.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Gives each node an operand of a {@link Frame}. Scalars keep theirs; registers are reused, most
 * recently freed first, so that a batch stays in the cache.
 */
final class Allocation {
  private final Tree tree;
  private final int[] operands;
  private final int[] defined;
  private final int[] lastUse;
  private final List<Node> definitions = new ArrayList<>();
  private final Map<Node, Integer> constants = new LinkedHashMap<>();
  private final IdentityHashMap<Unit, Integer> ends = new IdentityHashMap<>();
  private final Deque<OpenLoop> loops = new ArrayDeque<>();
  private final BitSet inputs = new BitSet();
  private int time;
  private int scalars;
  private int registers = Frame.FIRST_FREE;

  /** Values from outside a loop that it uses must last to its end. */
  private record OpenLoop(int start, Set<Node> used) {}

  Allocation(Tree tree, List<Unit> units) {
    this.tree = tree;
    int size = tree.graph().nodes().size();
    operands = new int[size];
    defined = new int[size];
    lastUse = new int[size];
    visit(units);
    assign();
  }

  private void visit(List<Unit> units) {
    for (Unit unit : units) {
      time++;
      if (unit instanceof Unit.Scalars run) {
        run.nodes().forEach(this::compute);
      } else if (unit instanceof Unit.Lanes run) {
        run.nodes().forEach(this::compute);
      } else if (unit instanceof Unit.Apart run) {
        run.nodes().forEach(this::compute);
      } else if (unit instanceof Unit.Guard guard) {
        use(guard.test());
        visit(guard.body());
        time++;
        use(guard.test());
      } else if (unit instanceof Unit.Loop loop) {
        visitLoop(loop);
      }
      ends.put(unit, time);
    }
  }

  private void visitLoop(Unit.Loop unit) {
    Item.Loop loop = unit.loop();
    loops.push(new OpenLoop(time, new LinkedHashSet<>()));
    for (Item.Carried carried : loop.carried()) {
      // A fused loop may give up and be run again, so its first values last too.
      use(carried.phi().input(0));
      define(carried.phi());
    }
    visit(unit.body());
    time++;
    use(loop.again());
    for (Item.Carried carried : loop.carried()) {
      use(carried.phi());
      use(carried.next());
    }
    loops.pop().used().forEach(this::use);
  }

  private void compute(Node node) {
    time++;
    node.inputs().forEach(this::use);
    define(node);
  }

  private void define(Node node) {
    defined[node.id()] = time;
    lastUse[node.id()] = time;
    definitions.add(node);
  }

  private void use(Node node) {
    if (node.isConstant()) {
      operands[node.id()] = constants.computeIfAbsent(node, _ -> ~scalars++);
    } else if (node.is(Basic.LANE) || node.is(Basic.INPUT)) {
      operands[node.id()] = node.is(Basic.LANE) ? Frame.LANE_NUMBERS : node.immediate();
      inputs.set(operands[node.id()]);
    } else {
      lastUse[node.id()] = time;
      if (!loops.isEmpty() && defined[node.id()] < loops.element().start()) {
        loops.element().used().add(node);
      }
      if (node.is(Basic.HIGH)) {
        use(node.input(0));
      }
    }
  }

  private void assign() {
    Deque<Integer> free = new ArrayDeque<>();
    Deque<Integer> freePairs = new ArrayDeque<>();
    PriorityQueue<Node> held =
        new PriorityQueue<>(Comparator.comparingInt(node -> lastUse[node.id()]));
    for (Node node : definitions) {
      while (!held.isEmpty() && lastUse[held.element().id()] < defined[node.id()]) {
        Node dead = held.remove();
        (Steps.hasHighWord(dead) ? freePairs : free).push(operands[dead.id()]);
      }
      if (node.is(Basic.HIGH)) {
        operands[node.id()] = operands[node.input(0).id()] + 1;
      } else if (!tree.isVarying(node)) {
        operands[node.id()] = ~scalars++;
      } else {
        Integer reused = (Steps.hasHighWord(node) ? freePairs : free).poll();
        operands[node.id()] = reused != null ? reused : registers;
        registers += reused != null ? 0 : Steps.hasHighWord(node) ? 2 : 1;
        held.add(node);
      }
    }
  }

  int operand(Node node) {
    return operands[node.id()];
  }

  int[] inputOperands(Node node) {
    int[] inputs = new int[node.inputCount()];
    Arrays.setAll(inputs, i -> operand(node.input(i)));
    return inputs;
  }

  /** Whether a node that a unit defines is used after it. */
  boolean outlives(Node node, Unit unit) {
    return lastUse[node.id()] > Objects.requireNonNull(ends.get(unit));
  }

  /** A frame with all its registers, and its constants in place. */
  Frame newFrame(Batch batch) {
    Frame frame = new Frame(batch);
    frame.reserveScalars(scalars);
    constants.forEach((node, operand) -> frame.scalars()[~operand] = node.immediate());
    IntStream.concat(inputs.stream(), IntStream.range(Frame.FIRST_FREE, registers))
        .forEach(frame::lanes);
    return frame;
  }
}
