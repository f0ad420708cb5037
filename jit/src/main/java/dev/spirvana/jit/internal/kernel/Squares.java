package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.kernel.VectorCode.Form;

/**
 * Tests {@link Assumption#SMALL} in one instruction: it adds each float's square to a sum, which
 * {@link Kernel#runAssuming} looks at. The sum stays in a register from the first of some floats to
 * the last.
 */
final class Squares {
  private final Code code;
  private final int count;
  private int added;
  private int sum;

  Squares(Code code, int count) {
    this.code = code;
    this.count = count;
  }

  void add(Node node, VectorCode vector) {
    vector.push(node, Form.FLOATS);
    vector.operator("FMA", VectorApi.TERNARY);
    vector.push(node, Form.FLOATS);
    if (added == 0) {
      vector.fromArray(code.work(), () -> code.out.push(Kernel.SQUARES));
      vector.reinterpret(Form.FLOATS);
    } else {
      code.out.loadLocal(sum);
    }
    code.call(
        VectorApi.FLOAT_VECTOR,
        "lanewise",
        VectorApi.FLOAT_VECTOR,
        VectorApi.TERNARY,
        VectorApi.VECTOR,
        VectorApi.VECTOR);
    if (++added < count) {
      sum = code.keep(VectorApi.FLOAT_VECTOR);
    } else {
      vector.reinterpret(Form.INTS);
      vector.intoArray(code.work(), () -> code.out.push(Kernel.SQUARES));
    }
  }
}
