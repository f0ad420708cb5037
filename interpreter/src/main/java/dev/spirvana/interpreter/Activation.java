package dev.spirvana.interpreter;

import dev.spirvana.model.Block;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.spirv.Instruction;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One call in progress: where its active lanes are, and at which blocks its other lanes wait. */
public final class Activation {
  private final ShaderFunction function;
  private final @Nullable Instruction call;
  private final BitSet callers;
  private final TreeMap<Integer, BitSet> waiting = new TreeMap<>();
  private Block block;
  private int index;

  Activation(ShaderFunction function, @Nullable Instruction call, BitSet callers) {
    this.function = function;
    this.call = call;
    this.callers = callers;
    this.block = function.blocks().get(0);
  }

  Activation copy() {
    Activation copy = new Activation(function, call, (BitSet) callers.clone());
    waiting.forEach((position, lanes) -> copy.waiting.put(position, (BitSet) lanes.clone()));
    copy.block = block;
    copy.index = index;
    return copy;
  }

  public ShaderFunction function() {
    return function;
  }

  /** The OpFunctionCall that made it; null for the entry point. */
  public @Nullable Instruction call() {
    return call;
  }

  public Block block() {
    return block;
  }

  /** The instruction that runs next or, in a caller, the call. */
  public Instruction instruction() {
    return instruction(block, index);
  }

  private static Instruction instruction(Block block, int index) {
    int phis = block.phis().size();
    return index < phis
        ? block.phis().get(index)
        : index - phis < block.body().size() ? block.body().get(index - phis) : block.terminator();
  }

  /** The first instruction of the block at which a lane waits for the others; null if at none. */
  public @Nullable Instruction waitingAt(int lane) {
    for (Map.Entry<Integer, BitSet> entry : waiting.entrySet()) {
      if (entry.getValue().get(lane)) {
        return instruction(function.blocks().get(entry.getKey()), 0);
      }
    }
    return null;
  }

  /** Whether a lane made the call and has not been killed since. */
  public boolean isCalledBy(int lane) {
    return callers.get(lane);
  }

  boolean atTerminator() {
    return index == block.phis().size() + block.body().size();
  }

  /** The lanes that made the call and have not been killed since. */
  BitSet callers() {
    return callers;
  }

  void advance() {
    index++;
  }

  BitSet waitingAt(Block target) {
    return waiting.computeIfAbsent(target.position(), _ -> new BitSet());
  }

  /** Moves to the first block at which lanes wait, and gives them; null if all have returned. */
  @Nullable BitSet resume() {
    Map.Entry<Integer, BitSet> first = waiting.pollFirstEntry();
    if (first == null) {
      return null;
    }
    block = function.blocks().get(first.getKey());
    index = 0;
    return first.getValue();
  }
}
