package dev.spirvana.jit.internal.graph;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Step;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Operation;
import dev.spirvana.ir.Prim;
import dev.spirvana.semantics.Words;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * (value): a {@link Basic#SHUFFLE} whose lanes are known, which a kernel can make in registers.
 *
 * @param sources for each lane of a subgroup, the lane whose value it gets
 */
public record Permutation(List<Integer> sources) implements Operation {
  /** The most operations between a lane's number and that of its source. */
  private static final int DEPTH = 5;

  /** What a node does, if it is one or a {@link Basic#QUAD}. */
  public static @Nullable Permutation of(Node node) {
    if (node.is(Basic.QUAD)) {
      return of(lane -> (lane & ~3) | ((node.immediate() >> (2 * (lane & 3))) & 3));
    }
    return node.op() instanceof Permutation own ? own : null;
  }

  private static Permutation of(IntUnaryOperator source) {
    return new Permutation(
        Words.generate(Batch.SUBGROUP, lane -> source.applyAsInt(lane) & (Batch.SUBGROUP - 1)));
  }

  /** The shuffle from the lanes that a node names, if they depend on nothing but the own lane. */
  static @Nullable Permutation from(Node source) {
    return isKnown(source, DEPTH) ? of(lane -> value(source, lane)) : null;
  }

  private static boolean isOwnLane(Node node) {
    return node.is(Prim.AND)
        && node.input(0).is(Basic.LANE)
        && node.input(1).isConstant()
        && node.input(1).immediate() >>> Integer.numberOfTrailingZeros(Batch.SUBGROUP) == 0;
  }

  private static boolean isKnown(Node node, int depth) {
    return node.isConstant()
        || isOwnLane(node)
        || (depth > 0
            && node.op() instanceof Prim
            && node.inputs().stream().allMatch(input -> isKnown(input, depth - 1)));
  }

  private static int value(Node node, int lane) {
    if (!(node.op() instanceof Prim prim)) {
      return node.isConstant() ? node.immediate() : lane;
    }
    int[] in = new int[3];
    for (int i = 0; i < node.inputCount(); i++) {
      in[i] = value(node.input(i), lane);
    }
    return prim.apply(in[0], in[1], in[2]);
  }

  /** Whether a node needs all the vectors of a subgroup, if each has so many lanes. */
  public static boolean crosses(Node node, int width) {
    return node.op() instanceof Permutation own
        && IntStream.range(0, Batch.SUBGROUP)
            .anyMatch(lane ->
                own.sources.get(lane) != (lane & -width) + own.sources.get(lane % width) % width);
  }

  /** The step for the shared loops. */
  public Step step(int result, int value) {
    int[] table = sources.stream().mapToInt(Integer::intValue).toArray();
    return frame -> {
      int[] to = frame.lanes(result);
      int[] from = frame.lanes(value);
      for (int first = frame.from(); first < frame.to(); first += Batch.SUBGROUP) {
        for (int lane = 0; lane < Batch.SUBGROUP; lane++) {
          to[first + lane] = from[first + table[lane]];
        }
      }
    };
  }

  @Override
  public String toString() {
    return "PERMUTE" + sources;
  }
}
