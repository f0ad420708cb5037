package dev.spirvana.jit.internal.kernel;

import static dev.spirvana.jit.internal.kernel.VectorApi.INT_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.MASK;
import static dev.spirvana.jit.internal.kernel.VectorApi.VECTOR;

import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.kernel.VectorCode.Form;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/**
 * Loads inside a kernel. One test says whether a vector's indices are consecutive, or equal, and in
 * bounds; then each word is one instruction. Otherwise {@link Kernel#gather} fetches them one by
 * one.
 */
final class VectorLoads {
  private static final Method GATHER =
      new Method(
          "gather",
          Type.VOID_TYPE,
          new Type[] {Code.REGION, Type.INT_TYPE, Code.INTS, Type.INT_TYPE});

  private final Code code;
  private final VectorCode vectors;

  VectorLoads(Code code, VectorCode vectors) {
    this.code = code;
    this.vectors = vectors;
  }

  void write(List<Node> loads, int slope) {
    Code.Memory memory = code.memory(loads.get(0).input(0));
    Node index = loads.get(0).input(1);
    int first = firstIndex(index);
    Label slow = new Label();
    Label done = new Label();
    followsPattern(index, first, slope);
    outOfBounds(memory, loads, first, slope);
    code.out.visitInsn(Opcodes.ISUB);
    code.jumpUnless(Code.INDEX_BIAS, slow);

    int words = memory.words();
    int[] results = new int[loads.size()];
    for (int i = 0; i < results.length; i++) {
      Node displacement = loads.get(i).input(2);
      Runnable position =
          () -> {
            code.out.loadLocal(memory.base());
            code.pushScalar(displacement);
            code.out.visitInsn(Opcodes.IADD);
            code.out.loadLocal(first);
            code.out.visitInsn(Opcodes.IADD);
          };
      if (slope == 1) {
        vectors.fromArray(words, position);
      } else {
        vectors.broadcast(
            Form.INTS,
            () -> {
              code.out.loadLocal(words);
              position.run();
              code.out.arrayLoad(Type.INT_TYPE);
            });
      }
      results[i] = code.keep(INT_VECTOR);
    }
    code.out.goTo(done);

    code.out.mark(slow);
    oneByOne(memory, loads, results);
    code.out.mark(done);
    for (int i = 0; i < results.length; i++) {
      code.out.loadLocal(results[i]);
      vectors.define(loads.get(i), Form.INTS);
    }
  }

  /**
   * The first lane's index or, under a bias, zero, which is safe to use whatever the test would
   * say.
   */
  private int firstIndex(Node index) {
    vectors.push(index, Form.INTS);
    code.out.push(0);
    code.call(INT_VECTOR, "lane", Type.INT_TYPE, Type.INT_TYPE);
    code.out.loadArg(Code.INDEX_BIAS);
    code.out.push(1);
    code.out.visitInsn(Opcodes.IAND);
    code.out.push(1);
    code.out.visitInsn(Opcodes.ISUB);
    code.out.visitInsn(Opcodes.IAND);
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
   * Pushes 1 if any word lies outside the region, without a branch: the sign of any of the margins.
   */
  private void outOfBounds(Code.Memory memory, List<Node> loads, int first, int slope) {
    code.out.loadLocal(memory.length());
    code.out.push(slope == 1 ? VectorApi.LANES : 1);
    code.out.visitInsn(Opcodes.ISUB);
    code.out.push(0);
    for (Node load : loads) {
      code.pushScalar(load.input(2));
      code.out.push(Integer.MAX_VALUE);
      code.out.visitInsn(Opcodes.IAND);
      code.out.invokeStatic(Type.getType(Math.class), new Method("max", "(II)I"));
    }
    code.out.visitInsn(Opcodes.ISUB);
    code.out.dup();
    code.out.loadLocal(first);
    code.out.visitInsn(Opcodes.ISUB);
    code.out.visitInsn(Opcodes.IOR);
    code.out.loadLocal(first);
    code.out.visitInsn(Opcodes.IOR);
    for (Node load : loads) {
      code.pushScalar(load.input(2));
      code.out.visitInsn(Opcodes.IOR);
    }
    code.out.push(31);
    code.out.visitInsn(Opcodes.IUSHR);
  }

  private void oneByOne(Code.Memory memory, List<Node> loads, int[] results) {
    int work = code.work();
    vectors.store(loads.get(0).input(1), work, () -> code.out.push(0));
    for (int i = 0; i < results.length; i++) {
      code.out.loadLocal(memory.region());
      code.pushScalar(loads.get(i).input(2));
      code.out.loadLocal(work);
      code.out.push(VectorApi.LANES);
      code.out.invokeStatic(Type.getType(Kernel.class), GATHER);
      vectors.fromArray(work, () -> code.out.push(VectorApi.LANES));
      code.out.storeLocal(results[i]);
    }
  }
}
