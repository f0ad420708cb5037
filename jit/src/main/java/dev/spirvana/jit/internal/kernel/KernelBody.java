package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Writes {@link Kernel#run}: fetch the operands, and for each few vectors compute the nodes or run
 * the loop.
 */
final class KernelBody {
  private final KernelSource source;
  private final Code code;
  private final GeneratorAdapter out;
  private final NodeWriter nodes;
  private final @Nullable LoopWriter loop;
  private final int lanesAtOnce;

  KernelBody(KernelSource source, Code code, List<LaneCode> copies, int width) {
    this.source = source;
    this.code = code;
    this.out = code.out;
    this.nodes = new NodeWriter(source, code, copies, width);
    this.loop = source.loop() == null ? null : new LoopWriter(source, source.loop(), code, nodes);
    this.lanesAtOnce = width * copies.size();
  }

  void write() {
    nodes.fetchOperands();
    if (source.hasLanes()) {
      overLanes();
    } else {
      compute();
    }
    out.loadLocal(nodes.mostIterations);
    out.returnValue();
  }

  private void overLanes() {
    code.callOnFrame("to", Type.INT_TYPE);
    code.whileWarming(Kernel.WARMING_TRIPS * lanesAtOnce);
    int end = code.keep(Type.INT_TYPE);
    Label done = new Label();
    out.loadLocal(end);
    out.ifZCmp(GeneratorAdapter.LE, done);
    if (loop != null) {
      loop.countAhead();
    }
    Label start = out.mark();
    skipOrCompute();
    out.iinc(nodes.lane, lanesAtOnce);
    out.loadLocal(nodes.lane);
    out.loadLocal(end);
    if (loop != null) {
      loop.pushWithinBudget();
      out.visitInsn(Opcodes.IAND);
    }
    out.ifICmp(GeneratorAdapter.LT, start);
    out.mark(done);
  }

  private void skipOrCompute() {
    Node mask = source.mask();
    if (mask == null) {
      compute();
      return;
    }
    Label skipped = new Label();
    Label done = new Label();
    nodes.any(mask);
    code.jumpUnless(skipped);
    compute();
    out.goTo(done);
    out.mark(skipped);
    source.results().stream().filter(source.varying()).forEach(result -> nodes.store(null, result));
    out.mark(done);
  }

  private void compute() {
    if (loop == null) {
      nodes.compute(source.nodes(), true);
    } else {
      loop.write();
      source.results().forEach(nodes::prepare);
      source.results().forEach(result -> nodes.store(result, result));
    }
  }
}
