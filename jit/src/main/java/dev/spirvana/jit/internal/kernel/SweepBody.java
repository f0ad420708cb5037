package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Writes {@link Kernel#run} for a sweep: a loop over rows, and in it one over columns. */
final class SweepBody {
  private final SweepSource source;
  private final Code code;
  private final GeneratorAdapter out;
  private final List<LaneCode> copies;
  private final int width;
  private final Map<Node, Depth> depths = new HashMap<>();

  /** By region, the local with its array. */
  private final Map<Node, Integer> arrays = new HashMap<>();

  /** How often a node changes. */
  private enum Depth {
    NEVER,
    BY_ROW,
    BY_COLUMN
  }

  SweepBody(SweepSource source, Code code, List<LaneCode> copies, int width) {
    this.source = source;
    this.code = code;
    this.out = code.out;
    this.copies = copies;
    this.width = width;
    source.nodes().forEach(node -> depths.put(node, depthOf(node)));
  }

  private Depth depthOf(Node node) {
    if (source.analysis().isVarying(node) || isParameter(node, SweepSource.FIRST_NEW)) {
      return Depth.BY_COLUMN;
    }
    return node.inputs().stream()
        .map(depths::get)
        .max(Comparator.naturalOrder())
        .orElse(isParameter(node, SweepSource.ROW) ? Depth.BY_ROW : Depth.NEVER);
  }

  private static boolean isParameter(Node node, int number) {
    return node.is(Basic.PARAMETER) && node.immediate() == number;
  }

  void write() {
    for (Node node : source.nodes()) {
      if (KernelSource.accessesMemory(node) && !SweepSource.isBound(node)) {
        arrays.computeIfAbsent(node.input(0), this::fetch);
      }
    }
    compute(Depth.NEVER, node -> pushParameter(node.immediate()), 0);
    loop(
        () -> pushParameter(SweepSource.ROW),
        () -> pushParameter(SweepSource.END_ROW),
        1,
        true,
        this::writeRow);
    out.push(0);
    out.returnValue();
  }

  private int fetch(Node region) {
    if (region.isConstant(SweepSource.COUNTS)) {
      return code.work();
    }
    code.callOnFrame("registers", Type.getType(int[][].class));
    code.pushScalar(region);
    out.arrayLoad(Code.INTS);
    return code.keepArray();
  }

  private int columns() {
    return width * copies.size();
  }

  private void writeRow(int row) {
    compute(Depth.BY_ROW, node -> out.loadLocal(row), 0);
    // Vectors do an empty row too, to no effect, since a branch would be mispredicted.
    loop(
        () -> code.pushScalar(source.bound(0)),
        () -> code.pushScalar(source.bound(1)),
        columns(),
        width == 1,
        this::writeColumns);
  }

  /** The last vector before the limit starts early, with columns that the row has had. */
  private void writeColumns(int firstNew) {
    out.loadLocal(firstNew);
    if (width > 1) {
      code.pushScalar(source.bound(2));
      code.with(Opcodes.ISUB, columns());
      code.least();
    }
    compute(Depth.BY_COLUMN, node -> out.loadLocal(firstNew), code.keep(Type.INT_TYPE));
  }

  /** It counts down to no less than zero, in which C2 sees no loop to unroll. */
  private void loop(Runnable from, Runnable to, int step, boolean mayBeEmpty, IntConsumer body) {
    from.run();
    int position = code.keep(Type.INT_TYPE);
    to.run();
    code.with(Opcodes.ISUB, () -> out.loadLocal(position));
    if (width > 1) {
      code.whileWarming(Kernel.WARMING_TRIPS * step);
    }
    int left = code.keep(Type.INT_TYPE);
    Label done = new Label();
    if (mayBeEmpty) {
      out.loadLocal(left);
      out.ifZCmp(GeneratorAdapter.LE, done);
    }
    Label next = out.mark();
    body.accept(position);
    out.iinc(position, step);
    code.sum(left, -step).run();
    code.atLeast(0);
    out.dup();
    out.storeLocal(left);
    out.ifZCmp(GeneratorAdapter.NE, next);
    out.mark(done);
  }

  private void pushParameter(int number) {
    out.loadArg(Code.OPERANDS);
    out.push(number);
    out.arrayLoad(Type.INT_TYPE);
  }

  /** {@code column} is the local with the first column in hand, at the depth that has one. */
  private void compute(Depth depth, Consumer<Node> pushParameter, int column) {
    for (Node node : source.nodes()) {
      if (depths.get(node) != depth || node.isConstant() || SweepSource.isBound(node)) {
        continue;
      }
      if (source.analysis().isVarying(node)) {
        computeLanes(node, column);
        continue;
      }
      if (node.is(Basic.PARAMETER)) {
        pushParameter.accept(node);
      } else if (node.is(Basic.READ)) {
        out.loadLocal(array(node));
        code.pushScalar(node.input(1));
        out.arrayLoad(Type.INT_TYPE);
      } else {
        code.compute(node, code::pushScalar);
      }
      code.defineScalar(node);
    }
  }

  private void computeLanes(Node node, int column) {
    if (!node.is(Basic.LANE) && !node.is(Basic.LOAD) && !node.is(Basic.STORE)) {
      copies.forEach(copy -> copy.compute(node));
      return;
    }
    int first = node.is(Basic.LANE) ? column : position(node, column);
    for (int i = 0; i < copies.size(); i++) {
      Runnable own = code.sum(first, i * width);
      if (node.is(Basic.LANE)) {
        copies.get(i).number(node, own);
      } else if (node.is(Basic.LOAD)) {
        copies.get(i).load(node, array(node), own);
      } else {
        copies.get(i).store(node.input(4), array(node), own);
      }
    }
  }

  private static boolean counts(Node access) {
    return access.input(0).isConstant(SweepSource.COUNTS);
  }

  private int array(Node access) {
    return Objects.requireNonNull(arrays.get(access.input(0)));
  }

  /** The JVM may not check a vector's bounds, and warming up gives it any position. */
  private int position(Node access, int column) {
    code.pushScalar(access.input(2));
    if (!counts(access)) {
      code.with(Opcodes.IADD, () -> out.loadLocal(column));
      if (width > 1) {
        code.with(Opcodes.IAND, VectorLoads.LAST_POSITION);
        out.loadLocal(array(access));
        out.arrayLength();
        code.with(Opcodes.ISUB, columns());
        code.with(Opcodes.IAND, VectorLoads.LAST_POSITION);
        code.least();
      }
    }
    return code.keep(Type.INT_TYPE);
  }
}
