package dev.spirvana.jit.internal.graph;

import dev.spirvana.model.Block;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.spirv.Instruction;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;

/**
 * Finds the values that are used after the loop which defines them, where lanes have left at
 * different times.
 */
final class Escapes {
  private Escapes() {}

  static Set<Integer> of(ShaderFunction function) {
    Map<Integer, Integer> loopEnds = new HashMap<>();
    Set<Integer> escaping = new HashSet<>();
    Deque<Block> loops = new ArrayDeque<>();
    for (Block block : function.blocks()) {
      loops.removeIf(loop -> !loop.encloses(block.position()));
      if (block.isLoopHeader()) {
        loops.push(block);
      }
      for (Instruction in : block.body()) {
        if (in.result() != 0 && !loops.isEmpty()) {
          loopEnds.put(in.result(), loops.element().loopEnd());
        }
      }
    }
    for (Block block : function.blocks()) {
      IntConsumer use =
          id -> {
            if (block.position() >= loopEnds.getOrDefault(id, Integer.MAX_VALUE)) {
              escaping.add(id);
            }
          };
      block.body().forEach(in -> in.forEachId(use));
      block.terminator().forEachId(use);
    }
    for (Block block : function.blocks()) {
      // A phi uses its value at the end of the block that it comes from, which may be any.
      block
          .phis()
          .forEach(phi ->
              phi.forEachId(id -> {
                if (loopEnds.containsKey(id)) {
                  escaping.add(id);
                }
              }));
    }
    return escaping;
  }
}
