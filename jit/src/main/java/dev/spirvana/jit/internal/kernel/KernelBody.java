package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Item;
import dev.spirvana.semantics.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Writes {@link Kernel#run}: fetch the operands, and for each few vectors compute the nodes or run
 * the loop.
 */
final class KernelBody {
  private static final int PIN_PERIOD = 8;

  private final KernelSource source;
  private final Code code;
  private final GeneratorAdapter out;
  private final List<LaneCode> copies;
  private final int width;
  private final List<Node> operands;
  private final Map<Node, Integer> arrays = new HashMap<>();
  private final int registers;
  private final int scalars;
  private final int lane;
  private final int mostIterations;

  /** The local that counts the innermost loop. */
  private int progress;

  private int sincePin;

  KernelBody(KernelSource source, Code code, List<LaneCode> copies, int width) {
    this.source = source;
    this.code = code;
    this.out = code.out;
    this.copies = copies;
    this.width = width;
    this.operands = source.operands();
    code.callOnFrame("registers", Type.getType(int[][].class));
    this.registers = code.keep(Type.getType(int[][].class));
    code.callOnFrame("scalars", Code.INTS);
    this.scalars = code.keep(Code.INTS);
    out.push(0);
    this.lane = code.keep(Type.INT_TYPE);
    out.push(0);
    this.mostIterations = code.keep(Type.INT_TYPE);
    this.progress = lane;
  }

  void write() {
    operands.forEach(this::fetch);
    for (Node node : source.nodes()) {
      boolean loads = node.is(Basic.READ) || node.is(Basic.LOAD);
      if (loads && (node.input(0).isConstant() || source.arguments().contains(node.input(0)))) {
        code.hoistRegion(node.input(0));
      }
    }
    if (source.hasLanes()) {
      code.callOnFrame("to", Type.INT_TYPE);
      int end = code.keep(Type.INT_TYPE);
      Label start = out.mark();
      skipOrCompute();
      out.iinc(lane, width * copies.size());
      out.loadLocal(lane);
      out.loadLocal(end);
      if (source.loop() != null) {
        // Once a loop has overrun its budget, other than by a bias, the end becomes zero.
        out.loadLocal(mostIterations);
        out.loadArg(Code.BUDGET);
        out.visitInsn(Opcodes.ISUB);
        out.loadArg(Code.MASK_BIAS);
        out.loadArg(Code.MASK_BIAS);
        out.visitInsn(Opcodes.IMUL);
        out.visitInsn(Opcodes.ISUB);
        out.push(1);
        out.visitInsn(Opcodes.ISUB);
        out.push(31);
        out.visitInsn(Opcodes.ISHR);
        out.visitInsn(Opcodes.IAND);
      }
      out.ifICmp(GeneratorAdapter.LT, start);
    } else {
      compute();
    }
    out.loadLocal(mostIterations);
    out.returnValue();
  }

  private boolean isVarying(Node node) {
    return source.varying().test(node);
  }

  private void pushOperand(Node node) {
    out.loadArg(Code.OPERANDS);
    out.push(operands.indexOf(node));
    out.arrayLoad(Type.INT_TYPE);
  }

  private void fetch(Node node) {
    if (isVarying(node)) {
      out.loadLocal(registers);
      pushOperand(node);
      out.arrayLoad(Code.INTS);
      arrays.put(node, code.keep(Code.INTS));
    } else if (!source.results().contains(node)) {
      out.loadLocal(scalars);
      pushOperand(node);
      out.arrayLoad(Type.INT_TYPE);
      code.defineScalar(node);
    }
  }

  private void skipOrCompute() {
    Node mask = source.mask();
    if (mask == null) {
      compute();
      return;
    }
    Label skipped = new Label();
    Label done = new Label();
    any(mask);
    code.jumpUnless(skipped);
    compute();
    out.goTo(done);
    out.mark(skipped);
    source.results().stream().filter(this::isVarying).forEach(result -> store(null, result));
    out.mark(done);
  }

  private void compute() {
    Item.Loop loop = source.loop();
    if (loop == null) {
      compute(source.nodes(), true);
    } else {
      loop(loop);
      source.results().forEach(this::prepare);
      source.results().forEach(result -> store(result, result));
    }
  }

  /** The test stands after all that it and the results need, so the rest is not run for nothing. */
  private void loop(Item.Loop loop) {
    List<Node> stored = width > 1 ? source.storedPhis() : List.of();
    if (stored.isEmpty()) {
      source.arguments().forEach(this::prepare);
    }
    for (Item.Carried carried : loop.carried()) {
      if (stored.contains(carried.phi())) {
        prepare(carried.phi().input(0));
        store(carried.phi().input(0), carried.phi());
      } else if (isVarying(carried.phi())) {
        copies.forEach(copy -> copy.startPhi(carried.phi(), carried.next()));
      } else {
        code.pushScalar(carried.phi().input(0));
        code.defineScalar(carried.phi());
      }
    }
    out.push(0);
    int iterations = code.keep(Type.INT_TYPE);
    progress = iterations;
    Set<Node> beforeTest = neededBy(Words.concat(source.results(), List.of(loop.again())));
    Label end = new Label();
    Label start = out.mark();
    compute(source.nodes().stream().filter(beforeTest::contains).toList(), false);
    any(loop.again());
    // Past the budget, the difference is negative, and its sign cancels the test.
    out.loadArg(Code.BUDGET);
    out.loadLocal(iterations);
    out.visitInsn(Opcodes.ISUB);
    out.push(31);
    out.visitInsn(Opcodes.ISHR);
    out.push(1);
    out.visitInsn(Opcodes.ISHL);
    out.visitInsn(Opcodes.IADD);
    code.jumpUnless(end);
    List<Runnable> restore = Words.map(copies, LaneCode::checkpoint);
    compute(source.nodes().stream().filter(node -> !beforeTest.contains(node)).toList(), false);
    for (Item.Carried carried : loop.carried()) {
      if (stored.contains(carried.phi())) {
        store(carried.next(), carried.phi());
      } else if (isVarying(carried.phi())) {
        copies.forEach(copy -> copy.updatePhi(carried.phi(), carried.next()));
      } else {
        code.pushScalar(carried.next());
        out.storeLocal(code.scalarLocal(carried.phi()));
      }
    }
    out.iinc(iterations, 1);
    out.goTo(start);
    out.mark(end);
    restore.forEach(Runnable::run);
    out.loadLocal(iterations);
    out.loadLocal(mostIterations);
    out.invokeStatic(Type.getType(Math.class), new Method("max", "(II)I"));
    out.storeLocal(mostIterations);
  }

  private Set<Node> neededBy(List<Node> roots) {
    Set<Node> needed = new HashSet<>(roots);
    for (int i = source.nodes().size() - 1; i >= 0; i--) {
      if (needed.contains(source.nodes().get(i))) {
        needed.addAll(source.nodes().get(i).inputs());
      }
    }
    return needed;
  }

  /**
   * Results are stored as soon as they are made, in the order for which their registers were
   * allocated.
   */
  private void compute(List<Node> nodes, boolean stores) {
    for (int from = 0, to = 1; from < nodes.size(); from = to++) {
      Node node = nodes.get(from);
      if (width > 1 && copies.size() > 1 && isVarying(node) && ++sincePin % PIN_PERIOD == 0) {
        pin();
      }
      node.inputs().forEach(this::prepare);
      Integer slope = source.slopes().get(node);
      if (!isVarying(node)) {
        code.compute(node, code::pushScalar);
        code.defineScalar(node);
      } else if (slope == null) {
        copies.forEach(copy -> copy.compute(node));
      } else {
        while (to < Math.min(nodes.size(), from + VectorLoads.MOST)
            && source.slopes().containsKey(nodes.get(to))
            && nodes.get(to).inputs().subList(0, 2).equals(node.inputs().subList(0, 2))) {
          to++;
        }
        List<Node> loads = nodes.subList(from, to);
        copies.forEach(copy -> copy.gather(loads, slope));
      }
      nodes.subList(from, to).stream()
          .filter(made -> stores && source.results().contains(made))
          .forEach(made -> store(made, made));
    }
  }

  /**
   * A branch that is never taken. C2 would finish one vector's chain of operations before starting
   * the next one's, too far apart for the processor to overlap them, but it moves nothing past
   * this.
   */
  private void pin() {
    Label always = new Label();
    out.loadLocal(progress);
    out.loadArg(Code.INDEX_BIAS);
    out.visitInsn(Opcodes.IADD);
    out.push(-sincePin - 1);
    out.ifICmp(GeneratorAdapter.NE, always);
    out.iinc(mostIterations, 1);
    out.mark(always);
  }

  /** Loads an argument's lanes when they are first needed. */
  private void prepare(Node node) {
    for (int i = 0; isVarying(node) && i < copies.size(); i++) {
      if (!copies.get(i).has(node)) {
        copies.get(i).load(node, Objects.requireNonNull(arrays.get(node)), laneOf(i));
      }
    }
  }

  private void store(@Nullable Node value, Node result) {
    for (int i = 0; isVarying(result) && i < copies.size(); i++) {
      copies.get(i).store(value, Objects.requireNonNull(arrays.get(result)), laneOf(i));
    }
    if (!isVarying(result)) {
      out.loadLocal(scalars);
      pushOperand(result);
      code.pushScalar(result);
      out.arrayStore(Type.INT_TYPE);
    }
  }

  private Runnable laneOf(int copy) {
    return () -> {
      out.loadLocal(lane);
      if (copy > 0) {
        out.push(copy * width);
        out.visitInsn(Opcodes.IADD);
      }
    };
  }

  /** Pushes 1 or 0. */
  private void any(Node truth) {
    if (!isVarying(truth)) {
      code.pushScalar(truth);
      out.push(1);
      out.visitInsn(Opcodes.IAND);
      return;
    }
    prepare(truth);
    for (int i = 0; i < copies.size(); i++) {
      copies.get(i).any(truth);
      if (i > 0) {
        out.visitInsn(Opcodes.IOR);
      }
    }
  }
}
