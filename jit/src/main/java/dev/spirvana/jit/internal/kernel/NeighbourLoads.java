package dev.spirvana.jit.internal.kernel;

import static dev.spirvana.jit.internal.kernel.VectorApi.INT_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.LANES;
import static dev.spirvana.jit.internal.kernel.VectorApi.MASK;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Loads;
import dev.spirvana.jit.internal.kernel.VectorCode.Form;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Two scattered loads of which the second nearly always reads the word after the first's. For each
 * lane, a whole vector is loaded from the place that puts its two words in a pair of lanes, and
 * those vectors are blended. The Vector API's gather is slower, and so is storing single words.
 */
final class NeighbourLoads {
  /** Where the work array holds each lane's place, and what the slow way needs. */
  private static final int PLACES = 0;

  private static final int SECOND_INDICES = Batch.SUBGROUP;
  private static final int WORDS = 2 * Batch.SUBGROUP;

  private final Code code;
  private final GeneratorAdapter out;
  private final VectorCode vector;
  private final Node first;
  private final Node second;
  private final Code.Memory memory;

  /** The local with the array that the places are in. */
  private final int source;

  NeighbourLoads(Code code, VectorCode vector, Node first, Node second) {
    this.code = code;
    this.out = code.out;
    this.vector = vector;
    this.first = first;
    this.second = second;
    this.memory = code.memory(first.input(0));
    this.source = out.newLocal(Code.INTS);
  }

  void write() {
    Label slow = new Label();
    Label done = new Label();
    place();
    pushFits();
    out.loadArg(Code.INDEX_BIAS);
    out.visitInsn(Opcodes.IADD);
    out.ifZCmp(GeneratorAdapter.LE, slow);
    out.loadLocal(memory.words());
    out.storeLocal(source);
    out.goTo(done);
    out.mark(slow);
    gather();
    out.mark(done);

    int even = blend(0);
    int odd = blend(1);
    PairedCode pairs = new PairedCode(code, vector);
    pairs.zip(0, () -> out.loadLocal(even), () -> out.loadLocal(odd));
    vector.define(first, Form.INTS);
    pairs.zip(1, () -> out.loadLocal(even), () -> out.loadLocal(odd));
    vector.define(second, Form.INTS);
  }

  /**
   * Pushes 1 if all lanes read neighbours in bounds, with a vector's room to either end of the
   * array, or else 0.
   */
  private void pushFits() {
    // With their signs flipped, one comparison tests both ends.
    vector.push(first.input(1), Form.INTS);
    spread(
        "start",
        () -> {
          code.pushScalar(first.input(2));
          code.with(Opcodes.ISUB, this::pushLeast);
          code.with(Opcodes.IXOR, Integer.MIN_VALUE);
        });
    vector.combine("ADD");
    boolean shared = Loads.shareIndex(first, second);
    spread(
        "count" + shared,
        () -> {
          pushCount();
          if (shared) {
            pushGap();
            code.maskOfZero();
            out.visitInsn(Opcodes.IAND);
          }
          code.with(Opcodes.IXOR, Integer.MIN_VALUE);
        });
    vector.compare("LT");
    if (!shared) {
      vector.push(first.input(1), Form.INTS);
      vector.push(second.input(1), Form.INTS);
      vector.combine("SUB");
      spread("gap", this::pushGap);
      vector.compare("EQ");
      code.call(MASK, "and", MASK, MASK);
    }
    code.call(MASK, "allTrue", Type.BOOLEAN_TYPE);
  }

  /** Other loads at these displacements in this region share it. */
  private void spread(String role, Runnable pushScalar) {
    vector.spread(key(role), Form.INTS, pushScalar);
  }

  private Object key(String role) {
    return List.of(role, first.input(0), first.input(2), second.input(2));
  }

  /** Pushes the least word that the first load may read in the quick way. */
  private void pushLeast() {
    out.push(LANES);
    code.with(Opcodes.ISUB, () -> out.loadLocal(memory.base()));
    code.atLeast(0);
  }

  /** Pushes how many words from there on it may read. */
  private void pushCount() {
    code.sum(memory.length(), -1).run();
    out.loadLocal(memory.words());
    out.arrayLength();
    code.with(Opcodes.ISUB, code.sum(memory.base(), LANES));
    code.least();
    code.with(Opcodes.ISUB, this::pushLeast);
    code.atLeast(0);
  }

  /** Pushes by how much the first index must exceed the second. */
  private void pushGap() {
    code.pushScalar(second.input(2));
    code.with(Opcodes.ISUB, () -> code.pushScalar(first.input(2)));
    code.with(Opcodes.ISUB, 1);
  }

  /** Notes the places of the quick way. */
  private void place() {
    vector.push(first.input(1), Form.INTS);
    vector.once(
        key("place"),
        () -> {
          vector.broadcast(
              Form.INTS,
              () -> {
                code.pushScalar(first.input(2));
                code.with(Opcodes.IADD, () -> out.loadLocal(memory.base()));
              });
          vector.pushLaneNumbers(0);
          vector.spread(~1, Form.INTS, () -> out.push(~1));
          vector.combine("AND");
          vector.combine("SUB");
        });
    vector.combine("ADD");
    vector.spread(
        "unbiased",
        Form.INTS,
        () -> {
          out.push(-1);
          code.unlessBiased();
        });
    vector.combine("AND");
    vector.intoArray(code.work(), () -> out.push(PLACES));
  }

  /** The slow way: it copies each lane's two words to the work array. */
  private void gather() {
    vector.store(first.input(1), code.work(), () -> out.push(PLACES));
    vector.store(second.input(1), code.work(), () -> out.push(SECOND_INDICES));
    code.forEachLane(
        LANES,
        lane -> {
          out.loadLocal(lane);
          code.with(Opcodes.ISHL, 1);
          int twice = code.keep(Type.INT_TYPE);
          code.fetch(first, memory, code.sum(lane, PLACES), code.sum(twice, WORDS));
          code.fetch(second, memory, code.sum(lane, SECOND_INDICES), code.sum(twice, WORDS + 1));
          out.loadLocal(code.work());
          code.sum(lane, PLACES).run();
          code.sum(twice, WORDS).run();
          out.loadLocal(lane);
          code.with(Opcodes.IAND, ~1);
          out.visitInsn(Opcodes.ISUB);
          out.arrayStore(Type.INT_TYPE);
        });
    out.loadLocal(code.work());
    out.storeLocal(source);
  }

  /** Gives the local in which lanes {@code 2n} and {@code 2n + 1} hold lane {@code 2n + odd}'s. */
  private int blend(int odd) {
    blend(odd, LANES);
    return code.keep(INT_VECTOR);
  }

  private void blend(int lane, int lanes) {
    if (lanes == 2) {
      vector.fromArray(source, () -> code.pushWork(() -> out.push(PLACES + lane)));
    } else {
      blend(lane, lanes / 2);
      blend(lane + lanes / 2, lanes / 2);
      vector.blendLanes(own -> (own & (lanes / 2)) != 0);
    }
  }
}
