package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import dev.spirvana.ir.Operation;
import dev.spirvana.jit.internal.kernel.VectorCode.Form;
import java.util.function.IntConsumer;

/**
 * The operations of a {@link NeighbourKernel}. They blend whole vectors, each loaded so that one
 * lane's two words fall in place. That is twice as quick as storing single words, and the Vector
 * API's gather is slower than either.
 */
enum Pairs implements Operation {
  /** (region, index): where a lane's vector starts. A whole one either side must be in bounds. */
  PLACE,
  /** (region, place): lanes {@code 2n} and {@code 2n + 1} get the two words of lane {@code 2n}. */
  EVEN,
  /** (region, place): the same, with the words of lane {@code 2n + 1}. */
  ODD;

  /**
   * Pushes a node's value.
   *
   * @param pushPlace pushes a place, by its lane in the vector. It comes from an earlier kernel,
   *     since to read back what was just stored would make each vector wait for the one before
   */
  void write(Node node, Code code, VectorCode vector, IntConsumer pushPlace) {
    Code.Memory memory = code.memory(node.input(0));
    if (this == PLACE) {
      vector.push(node.input(1), Form.INTS);
      vector.broadcast(Form.INTS, () -> code.out.loadLocal(memory.base()));
      vector.pushLaneBits(~1);
      vector.combine("SUB");
      vector.combine("ADD");
    } else {
      fill(vector, memory.words(), pushPlace, this == EVEN ? 0 : 1, VectorApi.LANES);
    }
  }

  private static void fill(
      VectorCode vector, int words, IntConsumer pushPlace, int lane, int lanes) {
    if (lanes == 2) {
      vector.fromArray(words, () -> pushPlace.accept(lane));
      return;
    }
    int half = lanes / 2;
    fill(vector, words, pushPlace, lane, half);
    fill(vector, words, pushPlace, lane + half, half);
    vector.blendLanesWith(half);
  }
}
