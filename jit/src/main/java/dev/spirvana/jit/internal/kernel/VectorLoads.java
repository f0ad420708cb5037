package dev.spirvana.jit.internal.kernel;

import static dev.spirvana.jit.internal.kernel.VectorApi.INT_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.MASK;
import static dev.spirvana.jit.internal.kernel.VectorApi.VECTOR;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.kernel.LoadPattern.Shape;
import dev.spirvana.jit.internal.kernel.VectorCode.Form;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Loads inside a kernel that share an index, for one or more neighbouring vectors. One test says
 * whether the indices have their {@link Shape} and are in bounds; then each word is an instruction
 * or two. Otherwise a loop fetches them one by one.
 */
final class VectorLoads {
  /** The most loads of one group, so that they and their indices fit the work array. */
  static final int MOST = Kernel.SQUARES / Batch.SUBGROUP - 1;

  /** Positions are masked with it. C2 then knows that a sum fits, and folds it into the address. */
  static final int LAST_POSITION = (1 << 30) - 1;

  private final Code code;
  private final GeneratorAdapter out;
  private final List<VectorCode> vectors;
  private final List<Node> loads;
  private final Node index;
  private final Shape shape;
  private final Ramps ramps;
  private final Code.Memory memory;

  /**
   * The locals in which the two ways meet: an array and a position for each load. C2 often boxes a
   * vector that comes from two branches.
   */
  private final int source;

  private final int[] positions;

  VectorLoads(Code code, List<VectorCode> vectors, LoadGroup group) {
    this.code = code;
    this.out = code.out;
    this.vectors = vectors;
    this.loads = group.loads();
    this.index = loads.get(0).input(1);
    this.shape = group.pattern().shape();
    this.ramps = group.ramps();
    this.memory = code.memory(loads.get(0).input(0));
    this.source = out.newLocal(Code.INTS);
    this.positions = loads.stream().mapToInt(load -> out.newLocal(Type.INT_TYPE)).toArray();
  }

  /** {@code lane} pushes the first lane's number. */
  void write(Runnable lane) {
    Node root = ramps.root(index);
    boolean known = root.is(Basic.LANE) && shape == Shape.CONSECUTIVE;
    pushIndicesInBounds();
    Intervals.Interval allowed = new Intervals(code, ramps).ofRoot(index);
    if (known) {
      lane.run();
    } else {
      pushFirst(root);
    }
    int first = code.keep(Type.INT_TYPE);
    code.difference(first, allowed.start());
    if (!known) {
      followsPattern(root, first);
      code.with(Opcodes.ISUB, 1);
      out.visitInsn(Opcodes.IOR);
    }
    Label slow = new Label();
    Label done = new Label();
    jumpUnlessBelow(allowed.count(), slow);
    point(first);
    out.goTo(done);
    out.mark(slow);
    gather();
    out.mark(done);
    if (shape == Shape.NEAR) {
      fetchPermuted();
    } else {
      fetch();
    }
  }

  private void fetch() {
    for (int i = 0; i < positions.length; i++) {
      int position = position(i);
      for (int copy = 0; copy < vectors.size(); copy++) {
        vectors.get(copy).load(loads.get(i), source, code.sum(position, copy * VectorApi.LANES));
      }
    }
  }

  /**
   * Both ways have left the lanes' distances from their position at the start of the work array.
   */
  private void fetchPermuted() {
    VectorCode vector = vectors.get(0);
    vector.fromArray(code.work(), () -> out.push(0));
    int distances = code.keep(INT_VECTOR);
    for (int i = 0; i < positions.length; i++) {
      int position = position(i);
      out.loadLocal(distances);
      vector.fromArray(source, () -> out.loadLocal(position));
      code.call(INT_VECTOR, "selectFrom", INT_VECTOR, VECTOR);
      vector.define(loads.get(i), Form.INTS);
    }
  }

  private int position(int load) {
    out.loadLocal(positions[load]);
    code.with(Opcodes.IAND, LAST_POSITION);
    return code.keep(Type.INT_TYPE);
  }

  private int lanes() {
    return vectors.size() * VectorApi.LANES;
  }

  /**
   * Takes the first lane's place in an interval, as unsigned, and jumps unless the last fits too.
   */
  private void jumpUnlessBelow(int count, Label slow) {
    ScalarPrimitives.unsigned(out);
    code.sum(count, shape == Shape.EQUAL ? 0 : 1 - lanes()).run();
    out.cast(Type.INT_TYPE, Type.LONG_TYPE);
    out.loadArg(Code.INDEX_BIAS);
    out.cast(Type.INT_TYPE, Type.LONG_TYPE);
    code.with(Opcodes.LSHL, Integer.SIZE + 1);
    out.visitInsn(Opcodes.LADD);
    out.ifCmp(Type.LONG_TYPE, GeneratorAdapter.GE, slow);
  }

  /** Where a load's lanes go in the work array, after the indices. */
  private static int slot(int load) {
    return (load + 1) * Batch.SUBGROUP;
  }

  /** The quick way. */
  private void point(int first) {
    out.loadLocal(shape == Shape.EQUAL ? code.work() : memory.words());
    out.storeLocal(source);
    out.loadLocal(memory.base());
    ramps.offsets(index).forEach(offset -> code.with(Opcodes.IADD, () -> code.pushScalar(offset)));
    code.with(Opcodes.IADD, () -> out.loadLocal(first));
    code.unlessBiased();
    int origin = code.keep(Type.INT_TYPE);
    for (int i = 0; i < positions.length; i++) {
      code.pushScalar(loads.get(i).input(2));
      code.unlessBiased();
      code.with(Opcodes.IADD, () -> out.loadLocal(origin));
      out.storeLocal(positions[i]);
      if (shape == Shape.EQUAL) {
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
      int at = slot + lane;
      vectors.get(0).intoArray(code.work(), () -> out.push(at));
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
    code.forEachLane(
        lanes(),
        lane -> {
          for (int i = 0; i < positions.length; i++) {
            code.fetch(loads.get(i), memory, code.sum(lane, 0), code.sum(lane, slot(i)));
          }
        });
    for (int i = 0; i < positions.length; i++) {
      out.push(slot(i));
      out.storeLocal(positions[i]);
    }
    out.loadLocal(code.work());
    out.storeLocal(source);
    if (shape == Shape.NEAR) {
      vectors.get(0).pushLaneNumbers(0);
      vectors.get(0).intoArray(code.work(), () -> out.push(0));
    }
  }

  private void pushFirst(Node root) {
    vectors.get(0).push(root, Form.INTS);
    out.push(0);
    code.call(INT_VECTOR, "lane", Type.INT_TYPE, Type.INT_TYPE);
  }

  /** Pushes 1 or 0. */
  private void followsPattern(Node root, int first) {
    vectors.get(0).broadcast(Form.INTS, () -> out.loadLocal(first));
    int expected = code.keep(INT_VECTOR);
    for (int copy = 0; copy < vectors.size(); copy++) {
      VectorCode vector = vectors.get(copy);
      vector.push(root, Form.INTS);
      if (shape == Shape.CONSECUTIVE) {
        vector.pushLaneNumbers(copy);
        vector.combine("SUB");
      } else if (shape == Shape.NEAR) {
        lessDistances(vector, expected);
      }
      out.loadLocal(expected);
      vector.compare("EQ");
      if (copy > 0) {
        code.call(MASK, "and", MASK, MASK);
      }
    }
    code.call(MASK, "allTrue", Type.BOOLEAN_TYPE);
  }

  /**
   * Takes the indices, notes their distances within a vector from the first, and subtracts those.
   */
  private void lessDistances(VectorCode vector, int first) {
    out.dup();
    out.loadLocal(first);
    vector.combine("SUB");
    vector.broadcast(Form.INTS, () -> out.push(VectorApi.LANES - 1));
    vector.combine("AND");
    out.dup();
    vector.intoArray(code.work(), () -> out.push(0));
    vector.combine("SUB");
  }

  /**
   * Pushes for how many indices from 0 all the loads are in bounds; for none, it may be negative.
   */
  private void pushIndicesInBounds() {
    out.loadLocal(memory.length());
    out.push(LAST_POSITION);
    code.with(Opcodes.ISUB, () -> out.loadLocal(memory.base()));
    code.least();
    code.atLeast(0);
    out.push(0);
    for (Node load : loads) {
      code.pushScalar(load.input(2));
      code.most();
    }
    out.visitInsn(Opcodes.ISUB);
    out.push(0);
    loads.forEach(load -> code.with(Opcodes.IOR, () -> code.pushScalar(load.input(2))));
    code.with(Opcodes.ISHR, 31);
    out.visitInsn(Opcodes.IOR);
  }
}
