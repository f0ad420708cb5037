package dev.spirvana.jit.internal.kernel;

import static dev.spirvana.jit.internal.kernel.VectorApi.INT_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.LANES;
import static dev.spirvana.jit.internal.kernel.VectorApi.MASK;

import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.kernel.VectorCode.Form;
import java.util.List;
import java.util.function.Predicate;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Writes a store of one vector. If that takes more than an instruction, the kernel ends there and
 * gives the vector's first lane plus one.
 */
record VectorStore(Code code, VectorCode vector, Node store, Predicate<Node> varying) {
  /** {@code lane} is the local with the vector's first lane. */
  void write(int lane) {
    GeneratorAdapter out = code.out;
    Code.Memory memory = code.memory(store.input(0));
    Node mask = store.input(3);
    Label done = new Label();
    Label fits = new Label();
    vector.push(store.input(1), Form.INTS);
    out.push(0);
    code.call(INT_VECTOR, "lane", Type.INT_TYPE, Type.INT_TYPE);
    int first = code.keep(Type.INT_TYPE);
    out.loadLocal(first);
    code.with(Opcodes.IADD, () -> code.pushScalar(store.input(2)));
    int at = code.keep(Type.INT_TYPE);

    pushFits(memory, first, at);
    code.with(Opcodes.IADD, () -> out.loadArg(Code.INDEX_BIAS));
    out.ifZCmp(GeneratorAdapter.GT, fits);
    if (varying.test(mask)) {
      Runnable forget = vector.checkpoint();
      vector.any(mask, List.of(vector));
      code.jumpUnless(done);
      forget.run();
    }
    code.sum(lane, 1).run();
    out.returnValue();

    out.mark(fits);
    out.loadLocal(at);
    code.with(Opcodes.IADD, () -> out.loadLocal(memory.base()));
    code.unlessBiased();
    int position = code.keep(Type.INT_TYPE);
    if (varying.test(mask)) {
      vector.fromArray(memory.words(), () -> out.loadLocal(position));
      vector.push(store.input(4), Form.INTS);
      vector.blend(mask, Form.INTS);
    } else {
      vector.push(store.input(4), Form.INTS);
    }
    vector.intoArray(memory.words(), () -> out.loadLocal(position));
    out.mark(done);
  }

  /**
   * Pushes 1 if the indices are consecutive and in bounds, or else 0. A disabled lane's word is
   * written back, which is only safe in memory that no other thread has.
   */
  private void pushFits(Code.Memory memory, int first, int at) {
    GeneratorAdapter out = code.out;
    vector.push(store.input(1), Form.INTS);
    vector.pushLaneNumbers(0);
    vector.combine("SUB");
    vector.broadcast(Form.INTS, () -> out.loadLocal(first));
    vector.compare("EQ");
    if (varying.test(store.input(3))) {
      vector.push(store.input(3), Form.INTS);
      vector.spread(
          "unshared",
          Form.INTS,
          () -> {
            out.loadLocal(memory.region());
            code.call(Code.REGION, "shared", Type.BOOLEAN_TYPE);
            code.with(Opcodes.ISUB, 1);
          });
      vector.combine("OR");
      vector.signs();
      code.call(MASK, "and", MASK, MASK);
    }
    code.call(MASK, "allTrue", Type.BOOLEAN_TYPE);

    // Out of bounds, the last place for a vector, the room after this one or its start is negative.
    code.sum(memory.length(), -LANES).run();
    out.dup();
    code.with(Opcodes.ISUB, () -> out.loadLocal(at));
    out.visitInsn(Opcodes.IOR);
    code.with(Opcodes.IOR, () -> out.loadLocal(at));
    code.with(Opcodes.IUSHR, Integer.SIZE - 1);
    code.with(Opcodes.IXOR, 1);
    out.visitInsn(Opcodes.IAND);
  }
}
