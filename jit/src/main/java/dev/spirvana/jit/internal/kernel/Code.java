package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Region;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** The body of {@link Kernel#run} as it is written, with the locals that hold scalars. */
final class Code {
  static final Type INTS = Type.getType(int[].class);
  static final Type FRAME = Type.getType(Frame.class);
  static final Type BATCH = Type.getType(Batch.class);
  static final Type REGION = Type.getType(Region.class);
  static final Type PRIM = Type.getType(Prim.class);
  static final Method RUN =
      new Method("run", Type.INT_TYPE, new Type[] {FRAME, INTS, Type.INT_TYPE, Type.INT_TYPE});

  /** The arguments of {@link Kernel#run}. */
  static final int OPERANDS = 1;

  static final int BUDGET = 2;
  static final int BIAS = 3;

  final GeneratorAdapter out;
  private final Map<Node, Integer> scalars = new HashMap<>();
  private final Map<Node, Integer> regions = new HashMap<>();

  Code(GeneratorAdapter out) {
    this.out = out;
  }

  /** Moves the top of the stack to a new local. */
  int keep(Type type) {
    int local = out.newLocal(type);
    out.storeLocal(local);
    return local;
  }

  void call(Type owner, String name, Type result, Type... arguments) {
    out.invokeVirtual(owner, new Method(name, result, arguments));
  }

  void callOnFrame(String name, Type result) {
    out.loadArg(0);
    call(FRAME, name, result);
  }

  /** Makes the top of the stack a uniform node's value. */
  void defineScalar(Node node) {
    scalars.put(node, keep(Type.INT_TYPE));
  }

  int scalarLocal(Node node) {
    return Objects.requireNonNull(scalars.get(node));
  }

  void pushScalar(Node node) {
    if (node.isConstant()) {
      out.push(node.immediate());
    } else {
      out.loadLocal(scalarLocal(node));
    }
  }

  /** Looks a region up once, ahead of all loops. */
  void hoistRegion(Node number) {
    if (!regions.containsKey(number)) {
      pushRegion(number);
      regions.put(number, keep(REGION));
    }
  }

  void pushRegion(Node number) {
    Integer local = regions.get(number);
    if (local != null) {
      out.loadLocal(local);
    } else {
      callOnFrame("batch", BATCH);
      pushScalar(number);
      call(BATCH, "region", REGION, Type.INT_TYPE);
    }
  }

  /** Pushes a node's value for one lane, by the same definitions that the interpreter uses. */
  void compute(Node node, Consumer<Node> pushInput) {
    if (node.op() instanceof Prim prim) {
      out.getStatic(PRIM, prim.name(), PRIM);
      node.inputs().forEach(pushInput);
      for (int unused = node.inputCount(); unused < 3; unused++) {
        out.push(0);
      }
      call(PRIM, "apply", Type.INT_TYPE, Type.INT_TYPE, Type.INT_TYPE, Type.INT_TYPE);
    } else if (node.is(Basic.READ) || node.is(Basic.LOAD)) {
      pushRegion(node.input(0));
      pushInput.accept(node.input(1));
      pushInput.accept(node.input(2));
      out.math(GeneratorAdapter.ADD, Type.INT_TYPE);
      call(REGION, "get", Type.INT_TYPE, Type.INT_TYPE);
    } else if (node.is(Basic.PARAMETER)) {
      callOnFrame("batch", BATCH);
      call(BATCH, "parameters", INTS);
      out.push(node.immediate());
      out.arrayLoad(Type.INT_TYPE);
    } else if (node.is(Basic.SIZE)) {
      pushRegion(node.input(0));
      call(REGION, "bytes", Type.LONG_TYPE);
      out.cast(Type.LONG_TYPE, Type.INT_TYPE);
    } else {
      pushInput.accept(node.input(0));
    }
  }

  /**
   * Takes 1 or 0 from the stack, and jumps if the test has failed. See {@link Kernel#PASS_TESTS}.
   */
  void jumpUnless(Label failed) {
    out.loadArg(BIAS);
    out.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    out.ifZCmp(GeneratorAdapter.LE, failed);
  }
}
