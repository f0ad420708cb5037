package dev.spirvana.jit.internal.kernel;

import static dev.spirvana.jit.internal.kernel.VectorApi.INT_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.MASK;
import static dev.spirvana.jit.internal.kernel.VectorApi.VECTOR;

import dev.spirvana.batch.Frame;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.kernel.VectorCode.Form;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Loads inside a kernel. One test says whether a vector's indices are consecutive, or equal, and in
 * bounds; then each word is one instruction. Otherwise {@link Kernel#gather} fetches them one by
 * one.
 */
final class VectorLoads {
  /** The most loads of one group, so that they and their indices fit {@link Frame#work}. */
  static final int MOST = 16;

  private static final Method GATHER =
      new Method(
          "gather",
          Type.VOID_TYPE,
          new Type[] {Code.REGION, Type.INT_TYPE, Code.INTS, Type.INT_TYPE});

  private static final Type MATH = Type.getType(Math.class);
  private static final Method MAX = new Method("max", "(II)I");

  private final Code code;
  private final VectorCode vectors;

  VectorLoads(Code code, VectorCode vectors) {
    this.code = code;
    this.vectors = vectors;
  }

  void write(List<Node> loads, int slope) {
    Code.Memory memory = code.memory(loads.get(0).input(0));
    Node index = loads.get(0).input(1);
    greatestIndex(memory, loads, slope);
    int greatest = code.keep(Type.INT_TYPE);
    int first = firstIndex(index, greatest);
    Label slow = new Label();
    Label done = new Label();
    followsPattern(index, first, slope);
    code.out.loadLocal(greatest);
    code.out.push(31);
    code.out.visitInsn(Opcodes.IUSHR);
    code.out.push(1);
    code.out.visitInsn(Opcodes.ISHL);
    code.out.loadArg(Code.INDEX_BIAS);
    code.out.visitInsn(Opcodes.ISUB);
    code.out.ifICmp(GeneratorAdapter.LE, slow);

    // The two ways meet in an array and positions: C2 often boxes a vector that comes from two
    // branches.
    int source = code.out.newLocal(Code.INTS);
    int[] positions = loads.stream().mapToInt(load -> code.out.newLocal(Type.INT_TYPE)).toArray();
    code.out.loadLocal(slope == 1 ? memory.words() : code.work());
    code.out.storeLocal(source);
    for (int i = 0; i < positions.length; i++) {
      code.out.loadLocal(memory.base());
      code.pushScalar(loads.get(i).input(2));
      code.out.visitInsn(Opcodes.IADD);
      code.out.loadLocal(first);
      code.out.visitInsn(Opcodes.IADD);
      code.out.storeLocal(positions[i]);
      if (slope == 0) {
        spread(memory, positions[i], slot(i));
      }
    }
    code.out.goTo(done);

    code.out.mark(slow);
    vectors.store(index, code.work(), () -> code.out.push(0));
    for (int i = 0; i < positions.length; i++) {
      code.out.loadLocal(memory.region());
      code.pushScalar(loads.get(i).input(2));
      code.out.loadLocal(code.work());
      code.out.push(slot(i));
      code.out.invokeStatic(Type.getType(Kernel.class), GATHER);
      code.out.push(slot(i));
      code.out.storeLocal(positions[i]);
    }
    code.out.loadLocal(code.work());
    code.out.storeLocal(source);

    code.out.mark(done);
    for (int i = 0; i < positions.length; i++) {
      int position = positions[i];
      vectors.load(loads.get(i), source, () -> code.out.loadLocal(position));
    }
  }

  /** Where a load's lanes go in the work array, after the indices. */
  private static int slot(int load) {
    return (load + 1) * VectorApi.LANES;
  }

  /** Fills a slot with the word at a position, and makes the slot the position. */
  private void spread(Code.Memory memory, int position, int slot) {
    vectors.broadcast(
        Form.INTS,
        () -> {
          code.out.loadLocal(memory.words());
          code.out.loadLocal(position);
          code.out.arrayLoad(Type.INT_TYPE);
        });
    code.out.loadLocal(code.work());
    code.out.push(slot);
    code.call(INT_VECTOR, "intoArray", Type.VOID_TYPE, Code.INTS, Type.INT_TYPE);
    code.out.push(slot);
    code.out.storeLocal(position);
  }

  /**
   * The first lane's index, moved into bounds: if that changes it, the test fails. With no index in
   * bounds it is -1, and the test must fail whatever the lanes hold.
   */
  private int firstIndex(Node index, int greatest) {
    vectors.push(index, Form.INTS);
    code.out.push(0);
    code.call(INT_VECTOR, "lane", Type.INT_TYPE, Type.INT_TYPE);
    code.out.push(Integer.MAX_VALUE);
    code.out.visitInsn(Opcodes.IAND);
    code.out.loadLocal(greatest);
    code.out.invokeStatic(MATH, new Method("min", "(II)I"));
    return code.keep(Type.INT_TYPE);
  }

  private void followsPattern(Node index, int first, int slope) {
    vectors.push(index, Form.INTS);
    if (slope == 1) {
      vectors.operator("SUB", VectorApi.BINARY);
      code.out.getStatic(KernelWriter.SELF, KernelWriter.LANE_NUMBERS, INT_VECTOR);
      code.call(INT_VECTOR, "lanewise", INT_VECTOR, VectorApi.BINARY, VECTOR);
    }
    vectors.operator("EQ", VectorApi.COMPARISON);
    vectors.broadcast(Form.INTS, () -> code.out.loadLocal(first));
    code.call(INT_VECTOR, "compare", MASK, VectorApi.COMPARISON, VECTOR);
    code.call(MASK, "allTrue", Type.BOOLEAN_TYPE);
  }

  /**
   * Pushes the greatest first index at which all the loads are in bounds, or a negative number if
   * there is none. It does not change from vector to vector, so C2 hoists it.
   */
  private void greatestIndex(Code.Memory memory, List<Node> loads, int slope) {
    code.out.loadLocal(memory.length());
    code.out.push(slope == 1 ? VectorApi.LANES : 1);
    code.out.visitInsn(Opcodes.ISUB);
    code.out.push(0);
    for (Node load : loads) {
      code.pushScalar(load.input(2));
      code.out.invokeStatic(MATH, MAX);
    }
    code.out.visitInsn(Opcodes.ISUB);
    code.out.push(-1);
    code.out.invokeStatic(MATH, MAX);
    code.out.push(0);
    for (Node load : loads) {
      code.pushScalar(load.input(2));
      code.out.visitInsn(Opcodes.IOR);
    }
    code.out.push(31);
    code.out.visitInsn(Opcodes.ISHR);
    code.out.visitInsn(Opcodes.IOR);
  }
}
