package dev.spirvana.jit.internal.kernel;

import static dev.spirvana.jit.internal.kernel.VectorApi.INT_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.MASK;
import static dev.spirvana.jit.internal.kernel.VectorApi.VECTOR;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.kernel.VectorCode.Form;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Loads inside a kernel that share an index, for one or more neighbouring vectors. One test says
 * whether the indices are consecutive, or equal, and in bounds; then each word is one instruction.
 * Otherwise a loop fetches them one by one.
 */
final class VectorLoads {
  /** The most loads of one group, so that they and their indices fit {@link Frame#work}. */
  static final int MOST = 16;

  /** Positions are masked with it. C2 then knows that a sum fits, and folds it into the address. */
  static final int LAST_POSITION = (1 << 30) - 1;

  private static final Type MATH = Type.getType(Math.class);
  private static final Method MAX = new Method("max", "(II)I");
  private static final Method MIN = new Method("min", "(II)I");

  private final Code code;
  private final GeneratorAdapter out;
  private final List<VectorCode> vectors;
  private final List<Node> loads;
  private final Node index;
  private final int slope;
  private final Code.Memory memory;

  /**
   * The locals in which the two ways meet: an array and a position for each load. C2 often boxes a
   * vector that comes from two branches.
   */
  private final int source;

  private final int[] positions;

  VectorLoads(Code code, List<VectorCode> vectors, List<Node> loads, int slope) {
    this.code = code;
    this.out = code.out;
    this.vectors = vectors;
    this.loads = loads;
    this.index = loads.get(0).input(1);
    this.slope = slope;
    this.memory = code.memory(loads.get(0).input(0));
    this.source = out.newLocal(Code.INTS);
    this.positions = loads.stream().mapToInt(load -> out.newLocal(Type.INT_TYPE)).toArray();
  }

  void write() {
    greatestIndex();
    int greatest = code.keep(Type.INT_TYPE);
    int first = firstIndex(greatest);
    Label slow = new Label();
    Label done = new Label();
    followsPattern(first);
    out.loadLocal(greatest);
    out.push(31);
    out.visitInsn(Opcodes.IUSHR);
    out.push(1);
    out.visitInsn(Opcodes.ISHL);
    out.loadArg(Code.INDEX_BIAS);
    out.visitInsn(Opcodes.ISUB);
    out.ifICmp(GeneratorAdapter.LE, slow);
    point(first);
    out.goTo(done);
    out.mark(slow);
    gather();
    out.mark(done);
    for (int i = 0; i < positions.length; i++) {
      out.loadLocal(positions[i]);
      out.push(LAST_POSITION);
      out.visitInsn(Opcodes.IAND);
      int position = code.keep(Type.INT_TYPE);
      for (int copy = 0; copy < vectors.size(); copy++) {
        vectors.get(copy).load(loads.get(i), source, code.sum(position, copy * VectorApi.LANES));
      }
    }
  }

  private int lanes() {
    return vectors.size() * VectorApi.LANES;
  }

  /** Where a load's lanes go in the work array, after the indices. */
  private static int slot(int load) {
    return (load + 1) * Batch.SUBGROUP;
  }

  /** The quick way. */
  private void point(int first) {
    out.loadLocal(slope == 1 ? memory.words() : code.work());
    out.storeLocal(source);
    for (int i = 0; i < positions.length; i++) {
      out.loadLocal(memory.base());
      code.pushScalar(loads.get(i).input(2));
      out.visitInsn(Opcodes.IADD);
      out.loadLocal(first);
      out.visitInsn(Opcodes.IADD);
      out.storeLocal(positions[i]);
      if (slope == 0) {
        spread(positions[i], slot(i));
      }
    }
  }

  /** Fills a slot with the word at a position, and makes the slot the position. */
  private void spread(int position, int slot) {
    vectors
        .get(0)
        .broadcast(
            Form.INTS,
            () -> {
              out.loadLocal(memory.words());
              out.loadLocal(position);
              out.arrayLoad(Type.INT_TYPE);
            });
    int word = code.keep(INT_VECTOR);
    for (int lane = 0; lane < lanes(); lane += VectorApi.LANES) {
      out.loadLocal(word);
      out.loadLocal(code.work());
      out.push(slot + lane);
      code.call(INT_VECTOR, "intoArray", Type.VOID_TYPE, Code.INTS, Type.INT_TYPE);
    }
    out.push(slot);
    out.storeLocal(position);
  }

  /** The slow way. It makes no call, around which C2 would keep vectors on the stack. */
  private void gather() {
    for (int copy = 0; copy < vectors.size(); copy++) {
      int lane = copy * VectorApi.LANES;
      vectors.get(copy).store(index, code.work(), () -> out.push(lane));
    }
    out.push(lanes() - 1);
    int lane = code.keep(Type.INT_TYPE);
    Label next = out.mark();
    out.loadLocal(code.work());
    out.loadLocal(lane);
    out.arrayLoad(Type.INT_TYPE);
    int own = code.keep(Type.INT_TYPE);
    for (int i = 0; i < positions.length; i++) {
      out.loadLocal(code.work());
      code.sum(lane, slot(i)).run();
      out.loadLocal(own);
      code.pushScalar(loads.get(i).input(2));
      out.visitInsn(Opcodes.IADD);
      code.load(memory);
      out.arrayStore(Type.INT_TYPE);
    }
    // The mask changes nothing, but keeps C2 from counting the loop and unrolling it.
    out.loadLocal(lane);
    out.push(1);
    out.visitInsn(Opcodes.ISUB);
    out.push(lanes() - 1);
    out.visitInsn(Opcodes.IAND);
    out.dup();
    out.storeLocal(lane);
    out.push(lanes() - 1);
    out.ifICmp(GeneratorAdapter.NE, next);
    for (int i = 0; i < positions.length; i++) {
      out.push(slot(i));
      out.storeLocal(positions[i]);
    }
    out.loadLocal(code.work());
    out.storeLocal(source);
  }

  /**
   * The first lane's index, moved into bounds: if that changes it, the test fails. With no index in
   * bounds it is -1, and the test must fail whatever the lanes hold.
   */
  private int firstIndex(int greatest) {
    vectors.get(0).push(index, Form.INTS);
    out.push(0);
    code.call(INT_VECTOR, "lane", Type.INT_TYPE, Type.INT_TYPE);
    out.push(Integer.MAX_VALUE);
    out.visitInsn(Opcodes.IAND);
    out.loadLocal(greatest);
    out.invokeStatic(MATH, MIN);
    return code.keep(Type.INT_TYPE);
  }

  private void followsPattern(int first) {
    vectors.get(0).broadcast(Form.INTS, () -> out.loadLocal(first));
    int expected = code.keep(INT_VECTOR);
    for (int copy = 0; copy < vectors.size(); copy++) {
      VectorCode vector = vectors.get(copy);
      vector.push(index, Form.INTS);
      if (slope == 1) {
        vector.operator("SUB", VectorApi.BINARY);
        out.getStatic(KernelWriter.SELF, KernelWriter.LANE_NUMBERS + copy, INT_VECTOR);
        code.call(INT_VECTOR, "lanewise", INT_VECTOR, VectorApi.BINARY, VECTOR);
      }
      vector.operator("EQ", VectorApi.COMPARISON);
      out.loadLocal(expected);
      code.call(INT_VECTOR, "compare", MASK, VectorApi.COMPARISON, VECTOR);
      if (copy > 0) {
        code.call(MASK, "and", MASK, MASK);
      }
    }
    code.call(MASK, "allTrue", Type.BOOLEAN_TYPE);
  }

  /**
   * Pushes the greatest first index at which all the loads are in bounds, or a negative number if
   * there is none. It does not change from vector to vector, so C2 hoists it.
   */
  private void greatestIndex() {
    out.loadLocal(memory.length());
    out.push(LAST_POSITION);
    out.loadLocal(memory.base());
    out.visitInsn(Opcodes.ISUB);
    out.invokeStatic(MATH, MIN);
    out.push(0);
    out.invokeStatic(MATH, MAX);
    out.push(slope == 1 ? lanes() : 1);
    out.visitInsn(Opcodes.ISUB);
    out.push(-1);
    out.invokeStatic(MATH, MAX);
    out.push(0);
    for (Node load : loads) {
      code.pushScalar(load.input(2));
      out.invokeStatic(MATH, MAX);
    }
    out.visitInsn(Opcodes.ISUB);
    out.push(-1);
    out.invokeStatic(MATH, MAX);
    out.push(0);
    for (Node load : loads) {
      code.pushScalar(load.input(2));
      out.visitInsn(Opcodes.IOR);
    }
    out.push(31);
    out.visitInsn(Opcodes.ISHR);
    out.visitInsn(Opcodes.IOR);
  }
}
