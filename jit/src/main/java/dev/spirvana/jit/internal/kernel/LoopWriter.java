package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Item;
import dev.spirvana.semantics.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Writes a kernel's loop. */
final class LoopWriter {
  private final KernelSource source;
  private final Item.Loop loop;
  private final Code code;
  private final GeneratorAdapter out;
  private final NodeWriter nodes;

  /** The local that says how often every vector goes round, if that is known ahead. */
  private @Nullable Integer trips;

  LoopWriter(KernelSource source, Item.Loop loop, Code code, NodeWriter nodes) {
    this.source = source;
    this.loop = loop;
    this.code = code;
    this.out = code.out;
    this.nodes = nodes;
  }

  /**
   * Runs the scalar part of a loop that all lanes leave together, to spare each vector the test.
   */
  void countAhead() {
    if (!source.varying().test(loop.again())) {
      trips = write(source.varying().negate());
    }
  }

  void write() {
    write(node -> true);
  }

  /**
   * Writes a part of the loop, and gives the local that counts it. The test stands after all that
   * it and the results need, so the rest is not run for nothing.
   */
  private int write(Predicate<Node> part) {
    List<Item.Carried> carried =
        loop.carried().stream().filter(one -> part.test(one.phi())).toList();
    if (!source.storesPhis()) {
      source.arguments().stream().filter(part).forEach(nodes::prepare);
    }
    List<Runnable> entry = Words.map(nodes.copies, LaneCode::checkpoint);
    carried.forEach(this::start);
    if (source.storesPhis()) {
      // No vector enters the loop in a local either.
      entry.forEach(Runnable::run);
    }
    out.push(0);
    int iterations = code.keep(Type.INT_TYPE);
    nodes.setProgress(iterations);
    Set<Node> beforeTest = neededBy(Words.concat(source.results(), List.of(loop.again())));
    Label end = new Label();
    Label start = out.mark();
    nodes.compute(source.nodes().stream().filter(part.and(beforeTest::contains)).toList(), false);
    test(iterations, end);
    List<Runnable> restore = Words.map(nodes.copies, LaneCode::checkpoint);
    nodes.compute(
        source.nodes().stream().filter(part.and(node -> !beforeTest.contains(node))).toList(),
        false);
    carried.forEach(this::advance);
    out.iinc(iterations, 1);
    out.goTo(start);
    out.mark(end);
    restore.forEach(Runnable::run);
    out.loadLocal(iterations);
    out.loadLocal(nodes.mostIterations);
    code.most();
    out.storeLocal(nodes.mostIterations);
    return iterations;
  }

  private void start(Item.Carried carried) {
    Node first = carried.phi().input(0);
    if (source.storesPhis() && source.varying().test(carried.phi())) {
      nodes.prepare(first);
      nodes.store(first, carried.phi());
    } else if (source.varying().test(carried.phi())) {
      nodes.copies.forEach(copy -> copy.startPhi(carried.phi(), carried.next()));
    } else {
      code.pushScalar(first);
      code.defineScalar(carried.phi());
    }
  }

  private void advance(Item.Carried carried) {
    if (source.storesPhis() && source.varying().test(carried.phi())) {
      nodes.store(carried.next(), carried.phi());
    } else if (source.varying().test(carried.phi())) {
      nodes.copies.forEach(copy -> copy.updatePhi(carried.phi(), carried.next()));
    } else {
      code.pushScalar(carried.next());
      out.storeLocal(code.scalarLocal(carried.phi()));
    }
  }

  private void test(int iterations, Label end) {
    if (trips != null) {
      // As a difference, C2 does not see a counted loop, which it would copy several times.
      out.loadLocal(iterations);
      out.loadLocal(trips);
      out.visitInsn(Opcodes.IXOR);
      out.ifZCmp(GeneratorAdapter.LE, end);
      return;
    }
    nodes.any(loop.again());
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
  }

  /** Pushes -1, or 0 once a loop has overrun its budget other than by a bias. */
  void pushWithinBudget() {
    out.loadLocal(nodes.mostIterations);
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
}
