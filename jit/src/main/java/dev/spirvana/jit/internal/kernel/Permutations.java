package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import dev.spirvana.jit.internal.graph.Permutation;
import dev.spirvana.jit.internal.kernel.VectorCode.Form;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Writes a {@link Permutation} as rearrangements and blends of the vectors in hand. */
record Permutations(List<VectorCode> vectors, Node node, Permutation permutation) {
  /** Unless it stays within a vector, a whole subgroup must be in hand. */
  void write() {
    for (int copy = 0; copy < vectors.size(); copy++) {
      List<Integer> sources =
          permutation.sources().subList(copy * VectorApi.LANES, (copy + 1) * VectorApi.LANES);
      List<Integer> origins =
          sources.stream().map(source -> source / VectorApi.LANES).distinct().toList();
      for (int origin : origins) {
        pushRearranged(vectors.get(origin), sources);
        if (origin != origins.get(0)) {
          vectors.get(copy).blendLanes(lane -> sources.get(lane) / VectorApi.LANES == origin);
        }
      }
      vectors.get(copy).define(node, Form.INTS);
    }
  }

  private void pushRearranged(VectorCode origin, List<Integer> sources) {
    IntUnaryOperator within = lane -> sources.get(lane) % VectorApi.LANES;
    origin.push(node.input(0), Form.INTS);
    if (IntStream.range(0, VectorApi.LANES).anyMatch(lane -> within.applyAsInt(lane) != lane)) {
      origin.rearrange(within);
    }
  }
}
