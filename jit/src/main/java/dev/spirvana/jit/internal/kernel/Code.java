package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Region;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.ir.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** The body of {@link Kernel#run} as it is written, with the locals that hold scalars. */
final class Code {
  static final Type INTS = Type.getType(int[].class);
  static final Type FRAME = Type.getType(Frame.class);
  static final Type BATCH = Type.getType(Batch.class);
  static final Type REGION = Type.getType(Region.class);
  static final Method RUN =
      new Method(
          "run",
          Type.INT_TYPE,
          new Type[] {FRAME, INTS, Type.INT_TYPE, Type.INT_TYPE, Type.INT_TYPE});

  /** The arguments of {@link Kernel#run}. */
  static final int OPERANDS = 1;

  static final int BUDGET = 2;
  static final int MASK_BIAS = 3;
  static final int INDEX_BIAS = 4;

  final GeneratorAdapter out;
  private final int work;
  private final Map<Node, Integer> scalars = new HashMap<>();
  private final Map<Node, Memory> regions = new HashMap<>();

  Code(GeneratorAdapter out) {
    this.out = out;
    callOnFrame("work", INTS);
    this.work = keepArray();
  }

  /** Like {@link #keep}, and tests for null now so that no loop has to. */
  int keepArray() {
    out.dup();
    out.arrayLength();
    out.pop();
    return keep(INTS);
  }

  /** Pushes a local plus a constant. */
  Runnable sum(int local, int constant) {
    return () -> {
      out.loadLocal(local);
      out.push(constant);
      out.visitInsn(Opcodes.IADD);
    };
  }

  /** Applies an instruction to the top of the stack and a second operand. */
  void with(int opcode, Runnable pushOperand) {
    pushOperand.run();
    out.visitInsn(opcode);
  }

  void with(int opcode, int constant) {
    with(opcode, () -> out.push(constant));
  }

  /** Pushes one local less another. */
  void difference(int local, int other) {
    out.loadLocal(local);
    with(Opcodes.ISUB, () -> out.loadLocal(other));
  }

  /** Takes two ints, and gives the smaller. */
  void least() {
    out.invokeStatic(Type.getType(Math.class), new Method("min", "(II)I"));
  }

  void most() {
    out.invokeStatic(Type.getType(Math.class), new Method("max", "(II)I"));
  }

  void atLeast(int constant) {
    out.push(constant);
    most();
  }

  /** Replaces 0 by -1, and any other int by 0. */
  void maskOfZero() {
    ScalarPrimitives.unsigned(out);
    with(Opcodes.LSUB, () -> out.push(1L));
    with(Opcodes.LSHR, Long.SIZE - 1);
    out.cast(Type.LONG_TYPE, Type.INT_TYPE);
  }

  /** Clears an int if a {@linkplain Kernel#PASS bias} has let a bad index pass its test. */
  void unlessBiased() {
    out.loadArg(INDEX_BIAS);
    with(Opcodes.ISUB, 1);
    out.visitInsn(Opcodes.IAND);
  }

  /** Replaces an int by a constant if there is a bias. */
  void whileWarming(int constant) {
    with(Opcodes.ISUB, constant);
    out.loadArg(MASK_BIAS);
    maskOfZero();
    out.visitInsn(Opcodes.IAND);
    with(Opcodes.IADD, constant);
  }

  /** The local that holds {@link Frame#work}. */
  int work() {
    return work;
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

  /** The locals that hold a region and its parts. */
  record Memory(int region, int words, int base, int length) {}

  /** Looks a region up once, ahead of all loops. */
  void hoistRegion(Node number) {
    regions.put(number, memory(number));
  }

  Memory memory(Node number) {
    Memory hoisted = regions.get(number);
    if (hoisted != null) {
      return hoisted;
    }
    callOnFrame("batch", BATCH);
    pushScalar(number);
    call(BATCH, "region", REGION, Type.INT_TYPE);
    int region = keep(REGION);
    out.loadLocal(region);
    out.invokeStatic(Type.getType(Kernel.class), new Method("storage", INTS, new Type[] {REGION}));
    return new Memory(region, keepArray(), part(region, "base"), part(region, "length"));
  }

  private int part(int region, String name) {
    out.loadLocal(region);
    call(REGION, name, Type.INT_TYPE);
    return keep(Type.INT_TYPE);
  }

  /**
   * Replaces an index on the stack by its word. Like {@link Region#get}, without a branch: out of
   * bounds, a mask clears both the position and the word.
   */
  void load(Memory memory) {
    int at = keep(Type.INT_TYPE);
    out.loadLocal(at);
    ScalarPrimitives.unsigned(out);
    out.loadLocal(memory.length());
    ScalarPrimitives.unsigned(out);
    out.visitInsn(Opcodes.LSUB);
    with(Opcodes.LSHR, Long.SIZE - 1);
    out.cast(Type.LONG_TYPE, Type.INT_TYPE);
    int inside = keep(Type.INT_TYPE);
    out.loadLocal(memory.words());
    out.loadLocal(at);
    out.loadLocal(memory.base());
    out.visitInsn(Opcodes.IADD);
    out.loadLocal(inside);
    out.visitInsn(Opcodes.IAND);
    out.arrayLoad(Type.INT_TYPE);
    out.loadLocal(inside);
    out.visitInsn(Opcodes.IAND);
  }

  /** Pushes a word of the work array. */
  void pushWork(Runnable position) {
    out.loadLocal(work);
    position.run();
    out.arrayLoad(Type.INT_TYPE);
  }

  /** Makes a load for one lane, with its index and its result at positions of the work array. */
  void fetch(Node load, Memory memory, Runnable index, Runnable result) {
    out.loadLocal(work);
    result.run();
    pushWork(index);
    with(Opcodes.IADD, () -> pushScalar(load.input(2)));
    load(memory);
    out.arrayStore(Type.INT_TYPE);
  }

  /** Writes a loop over a power of two of lanes. The body gets the local with the lane. */
  void forEachLane(int lanes, IntConsumer body) {
    out.push(lanes - 1);
    int lane = keep(Type.INT_TYPE);
    Label next = out.mark();
    body.accept(lane);
    // The mask changes nothing, but keeps C2 from counting the loop and unrolling it.
    sum(lane, -1).run();
    with(Opcodes.IAND, lanes - 1);
    out.dup();
    out.storeLocal(lane);
    out.push(lanes - 1);
    out.ifICmp(GeneratorAdapter.NE, next);
  }

  /** Like {@link #load}, but by a branch, which is quicker where C2 has seen real indices. */
  void loadIfInside(Memory memory) {
    int at = keep(Type.INT_TYPE);
    out.push(0);
    int word = keep(Type.INT_TYPE);
    Label outside = new Label();
    out.loadLocal(at);
    out.ifZCmp(GeneratorAdapter.LT, outside);
    out.loadLocal(at);
    out.loadLocal(memory.length());
    out.ifICmp(GeneratorAdapter.GE, outside);
    out.loadLocal(memory.words());
    out.loadLocal(at);
    out.loadLocal(memory.base());
    out.visitInsn(Opcodes.IADD);
    out.arrayLoad(Type.INT_TYPE);
    out.storeLocal(word);
    out.mark(outside);
    out.loadLocal(word);
  }

  /** Pushes a node's value for one lane, or for all. */
  void compute(Node node, Consumer<Node> pushInput) {
    if (node.op() instanceof Prim prim) {
      ScalarPrimitives.write(out, prim, node, pushInput);
    } else if (node.is(Basic.READ) || node.is(Basic.LOAD)) {
      Memory memory = memory(node.input(0));
      node.inputs().subList(1, 3).forEach(pushInput);
      out.visitInsn(Opcodes.IADD);
      load(memory);
    } else if (node.is(Basic.STORE)) {
      out.loadLocal(memory(node.input(0)).region());
      node.inputs().subList(1, 3).forEach(pushInput);
      out.visitInsn(Opcodes.IADD);
      node.inputs().subList(3, 5).forEach(pushInput);
      call(REGION, "set", Type.VOID_TYPE, Type.INT_TYPE, Type.INT_TYPE, Type.INT_TYPE);
      out.push(0);
    } else if (node.op() instanceof Table table) {
      out.push(Kernel.text(table));
      pushInput.accept(node.input(0));
      out.invokeStatic(Type.getType(Kernel.class), new Method("lookUp", "(Ljava/lang/String;I)I"));
    } else if (node.is(Basic.PARAMETER)) {
      callOnFrame("batch", BATCH);
      call(BATCH, "parameters", INTS);
      out.push(node.immediate());
      out.arrayLoad(Type.INT_TYPE);
    } else if (node.is(Basic.SIZE)) {
      out.loadLocal(memory(node.input(0)).region());
      call(REGION, "bytes", Type.LONG_TYPE);
      out.cast(Type.LONG_TYPE, Type.INT_TYPE);
    } else {
      pushInput.accept(node.input(0));
    }
  }

  /** Takes 1 or 0 from the stack, and jumps if the test has failed. See {@link Kernel#PASS}. */
  void jumpUnless(Label failed) {
    out.loadArg(MASK_BIAS);
    out.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    out.ifZCmp(GeneratorAdapter.LE, failed);
  }
}
