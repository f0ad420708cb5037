package dev.spirvana.jit.internal.kernel;

import static dev.spirvana.jit.internal.kernel.VectorApi.DOUBLE_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.INT_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.LONG_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.MASK;
import static dev.spirvana.jit.internal.kernel.VectorApi.VECTOR;

import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.ir.Wide;
import dev.spirvana.jit.internal.kernel.VectorCode.Form;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The operations that see a vector of words as half as many 64-bit numbers. Each pushes ints. */
record PairedCode(Code code, VectorCode vector) {
  /** See {@link Basic#ZIP}. */
  void zip(int half, Runnable pushA, Runnable pushB) {
    shifted(pushA, half == 0 ? null : "LSHR");
    shifted(pushB, half == 0 ? "LSHL" : null);
    vector.blendLanes(lane -> lane % 2 == 1);
  }

  /** Moves each word into the other lane of its pair, if there is an operator. */
  private void shifted(Runnable pushWords, @Nullable String operator) {
    pushWords.run();
    if (operator != null) {
      code.call(INT_VECTOR, "reinterpretAsLongs", LONG_VECTOR);
      with(operator, VectorApi.BINARY, Integer.SIZE);
      code.call(LONG_VECTOR, "reinterpretAsInts", INT_VECTOR);
    }
  }

  private void with(String operator, Type type, long operand) {
    vector.operator(operator, type);
    code.out.push(operand);
    code.call(LONG_VECTOR, "lanewise", LONG_VECTOR, VectorApi.BINARY, Type.LONG_TYPE);
  }

  /** See {@link Prim#UMUL_HIGH}. */
  void timesHigh(Node node) {
    zip(1, () -> product(node, false), () -> product(node, true));
  }

  /** Of the even or the odd lanes. C2 makes one instruction of it. */
  private void product(Node node, boolean odd) {
    for (Node input : node.inputs()) {
      vector.push(input, Form.INTS);
      code.call(INT_VECTOR, "reinterpretAsLongs", LONG_VECTOR);
      if (odd) {
        with("LSHR", VectorApi.BINARY, Integer.SIZE);
      } else {
        with("AND", VectorApi.ASSOCIATIVE, 0xffffffffL);
      }
    }
    vector.operator("MUL", VectorApi.ASSOCIATIVE);
    code.out.swap();
    code.call(LONG_VECTOR, "lanewise", LONG_VECTOR, VectorApi.BINARY, VECTOR);
    code.call(LONG_VECTOR, "reinterpretAsInts", INT_VECTOR);
  }

  void apply(Node node, Wide op) {
    VectorOperator operator = VectorOperator.of(narrow(op));
    boolean compares = operator.result().isMask();
    if (compares) {
      broadcast(0);
      broadcast(-1);
    }
    doubles(node.input(0));
    vector.operator(operator.name(), operator.type());
    node.inputs().subList(1, node.inputCount()).forEach(this::doubles);
    code.call(
        DOUBLE_VECTOR,
        operator.method(),
        compares ? MASK : DOUBLE_VECTOR,
        operator.arguments(node.inputCount()));
    if (compares) {
      code.call(DOUBLE_VECTOR, "blend", DOUBLE_VECTOR, VECTOR, MASK);
    }
    code.call(DOUBLE_VECTOR, "reinterpretAsInts", INT_VECTOR);
  }

  private void broadcast(int word) {
    vector.broadcast(Form.INTS, () -> code.out.push(word));
    code.call(INT_VECTOR, "reinterpretAsDoubles", DOUBLE_VECTOR);
  }

  private void doubles(Node node) {
    vector.push(node, Form.INTS);
    code.call(INT_VECTOR, "reinterpretAsDoubles", DOUBLE_VECTOR);
  }

  /** The primitive that has the same operator, on floats. */
  private static Prim narrow(Wide op) {
    return op == Wide.DFMA ? Prim.FMA : Prim.valueOf("F" + op.name().substring(1));
  }
}
