package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Assumption;
import dev.spirvana.jit.internal.graph.Permutation;
import dev.spirvana.semantics.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Writes a kernel's nodes for the vectors in hand, and moves values from and to the frame. */
final class NodeWriter {
  /** The nodes from one {@link #pin} to the next. */
  private static final int PIN_PERIOD = 6;

  final List<LaneCode> copies;

  /** The local with the first lane in hand. */
  final int lane;

  /** The local with the kernel's result. */
  final int mostIterations;

  private final KernelSource source;
  private final Code code;
  private final GeneratorAdapter out;
  private final int width;
  private final List<Node> operands;
  private final Map<Node, Integer> arrays = new HashMap<>();
  private final Ramps ramps;
  private final int registers;
  private final int scalars;

  /** The local that counts the innermost loop. */
  private int progress;

  private int sincePin;
  private int pins;

  NodeWriter(KernelSource source, Code code, List<LaneCode> copies, int width) {
    this.source = source;
    this.code = code;
    this.out = code.out;
    this.copies = copies;
    this.width = width;
    this.operands = source.operands();
    this.ramps = new Ramps(source.nodes(), source.varying());
    code.callOnFrame("registers", Type.getType(int[][].class));
    this.registers = code.keep(Type.getType(int[][].class));
    code.callOnFrame("scalars", Code.INTS);
    this.scalars = code.keep(Code.INTS);
    code.callOnFrame("from", Type.INT_TYPE);
    this.lane = code.keep(Type.INT_TYPE);
    out.push(0);
    this.mostIterations = code.keep(Type.INT_TYPE);
    this.progress = lane;
  }

  void setProgress(int local) {
    progress = local;
  }

  private boolean isVarying(Node node) {
    return source.varying().test(node);
  }

  /** Finds the arrays, scalars and regions, once for all lanes. */
  void fetchOperands() {
    for (Node node : operands) {
      if (isVarying(node)) {
        out.loadLocal(registers);
        pushOperand(node);
        out.arrayLoad(Code.INTS);
        arrays.put(node, code.keepArray());
      } else if (!source.results().contains(node)) {
        out.loadLocal(scalars);
        pushOperand(node);
        out.arrayLoad(Type.INT_TYPE);
        code.defineScalar(node);
      }
    }
    source.nodes().stream()
        .filter(KernelSource::accessesMemory)
        .map(load -> load.input(0))
        .distinct()
        .filter(region -> region.isConstant() || source.arguments().contains(region))
        .forEach(code::hoistRegion);
  }

  private void pushOperand(Node node) {
    out.loadArg(Code.OPERANDS);
    out.push(operands.indexOf(node));
    out.arrayLoad(Type.INT_TYPE);
  }

  /**
   * With {@code stores}, results are stored as soon as they are made, in the order for which their
   * registers were allocated.
   */
  void compute(List<Node> nodes, boolean stores) {
    Squares squares =
        new Squares(
            code,
            (int) nodes.stream().filter(node -> node.is(Assumption.SMALL)).count() * copies.size());
    // Loads branch by themselves, and leave no registers for more branches.
    boolean pinned = width > 1 && (copies.size() > 1 || source.patterns().isEmpty());
    int done = 0;
    for (List<Node> group : source.groups(nodes)) {
      sincePin += isVarying(group.get(0)) ? 1 : 0;
      if (pinned && sincePin > PIN_PERIOD && !holdsMask(nodes, done)) {
        pin();
      }
      group.forEach(node -> node.inputs().forEach(this::prepare));
      compute(group, squares);
      group.stream()
          .filter(made -> stores && source.results().contains(made))
          .forEach(made -> store(made, made));
      done += group.size();
    }
  }

  private void compute(List<Node> group, Squares squares) {
    Node node = group.get(0);
    LoadPattern pattern = source.patterns().get(node);
    Permutation permutation = Permutation.of(node);
    if (!isVarying(node)) {
      code.compute(node, code::pushScalar);
      code.defineScalar(node);
    } else if (pattern != null) {
      for (int from = 0; from < group.size(); from += VectorLoads.MOST) {
        gather(group.subList(from, Math.min(group.size(), from + VectorLoads.MOST)), pattern);
      }
    } else if (node.is(Basic.STORE)) {
      new VectorStore(code, (VectorCode) copies.get(0), node, source.varying()).write(lane);
    } else if (permutation != null) {
      new Permutations(Words.map(copies, VectorCode.class::cast), node, permutation).write();
    } else {
      copies.forEach(copy -> copy.compute(node));
      if (node.is(Assumption.SMALL)) {
        copies.forEach(copy -> squares.add(node, (VectorCode) copy));
      }
    }
  }

  private void gather(List<Node> loads, LoadPattern pattern) {
    // The other shapes often come from a clamp that does take effect.
    boolean consecutive = pattern.shape() == LoadPattern.Shape.CONSECUTIVE;
    LoadGroup group = new LoadGroup(loads, pattern, consecutive ? ramps : Ramps.NONE);
    int together = Math.max(1, Math.min(copies.size(), pattern.lanes() / width));
    for (int i = 0; i < copies.size(); i += together) {
      copies.get(i).gather(group, laneOf(i), copies.subList(i, i + together));
    }
    sincePin = 0;
  }

  /** Whether a mask is still needed here. At a branch, C2 would spend five instructions on it. */
  private boolean holdsMask(List<Node> nodes, int from) {
    return nodes.subList(from, nodes.size()).stream()
        .flatMap(node -> node.inputs().stream())
        .anyMatch(copies.get(0)::isMask);
  }

  /**
   * A branch that is never taken. C2 would finish one chain of operations before starting the next,
   * too far apart for the processor to overlap them, but it moves nothing past this.
   */
  private void pin() {
    Label always = new Label();
    out.loadLocal(progress);
    out.loadArg(Code.INDEX_BIAS);
    out.visitInsn(Opcodes.IADD);
    out.push(Kernel.FAIL - ++pins);
    out.ifICmp(GeneratorAdapter.NE, always);
    out.iinc(mostIterations, 1);
    out.mark(always);
    sincePin = 1;
  }

  /** Loads an argument's lanes when they are first needed. */
  void prepare(Node node) {
    for (int i = 0; isVarying(node) && i < copies.size(); i++) {
      if (!copies.get(i).has(node)) {
        copies.get(i).load(node, Objects.requireNonNull(arrays.get(node)), laneOf(i));
      }
    }
  }

  /** Puts a value, or with none zeros, in a result's place. */
  void store(@Nullable Node value, Node result) {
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
      if (copies.size() > 1) {
        // C2 folds the sum into the address once it knows that it fits.
        out.push(VectorLoads.LAST_POSITION);
        out.visitInsn(Opcodes.IAND);
        out.push(copy * width);
        out.visitInsn(Opcodes.IADD);
      }
    };
  }

  /** Pushes 1 if a truth value holds in any lane in hand, or else 0. */
  void any(Node truth) {
    if (!isVarying(truth)) {
      code.pushScalar(truth);
      out.push(1);
      out.visitInsn(Opcodes.IAND);
      return;
    }
    prepare(truth);
    copies.get(0).any(truth, copies);
  }
}
