package dev.spirvana.interpreter;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Block;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.spirv.Instruction;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;

/**
 * Gives each result its registers. Without recursion, one set for each is enough. In a very large
 * shader, results that only their own block uses hand theirs on after their last use.
 */
final class Registers {
  /** Up to so many instructions, every result keeps its registers. */
  private static final int FEW_INSTRUCTIONS = 1 << 12;

  /** The lanes for which the limit on an invocation's words is meant. */
  private static final int USUAL_LANES = 256;

  private final ShaderModule module;
  private final Map<Integer, Integer> firsts = new HashMap<>();
  private int count = Machine.ACTIVE + 1;

  /** With {@code keepsAll}, results stay readable after their last use. */
  Registers(EntryPoint entry, int lanes, boolean keepsAll) {
    module = entry.module();
    boolean shares = !keepsAll && entry.inlinedSize() > FEW_INSTRUCTIONS;
    for (ShaderFunction function : entry.functions()) {
      function.parameters().forEach(in -> firsts.put(in.result(), reserve(words(in))));
      place(function, shares ? lastUses(function) : Map.of());
    }
    long limit = 2L * module.limits().variableWords() * USUAL_LANES / lanes;
    if (count > limit) {
      throw new InvalidInputException(
          ("%s: the interpreter would hold %d words of results for each of %d invocations, past"
                  + " the limit of %d; shorten the shader, or raise Limits.variableWords")
              .formatted(module.name(), count, lanes, limit));
    }
  }

  /** Each function has its own registers, so that a call leaves the caller's alone. */
  private void place(ShaderFunction function, Map<Integer, Instruction> lastUses) {
    Map<Integer, Deque<Integer>> freeBySize = new HashMap<>();
    for (Block block : function.blocks()) {
      // A phi has a second set, which branches fill, so that phis can take each other's values.
      block.phis().forEach(phi -> firsts.put(phi.result(), reserve(2 * words(phi))));
      for (Instruction in : block.body()) {
        if (in.type() != 0) {
          Deque<Integer> free =
              lastUses.containsKey(in.result()) ? freeBySize.get(words(in)) : null;
          firsts.put(in.result(), free == null || free.isEmpty() ? reserve(words(in)) : free.pop());
        }
        IntConsumer release =
            id -> {
              if (lastUses.containsKey(id) && lastUses.remove(id, in)) {
                freeBySize
                    .computeIfAbsent(module.typeOf(id).words(), _ -> new ArrayDeque<>())
                    .push(first(id));
              }
            };
        in.forEachId(release);
        release.accept(in.result());
      }
    }
  }

  /** The last user of each result that only its own block's body uses; itself if nothing does. */
  private static Map<Integer, Instruction> lastUses(ShaderFunction function) {
    Map<Integer, Instruction> lastUses = new HashMap<>();
    BitSet lasting = new BitSet();
    for (Block block : function.blocks()) {
      Map<Integer, Instruction> own = new HashMap<>();
      for (Instruction in : block.body()) {
        in.forEachId(id -> {
          if (own.replace(id, in) == null) {
            lasting.set(id);
          }
        });
        if (in.type() != 0) {
          own.put(in.result(), in);
        }
      }
      block.phis().forEach(phi -> phi.forEachId(lasting::set));
      block.terminator().forEachId(lasting::set);
      lastUses.putAll(own);
    }
    lastUses.keySet().removeIf(lasting::get);
    return lastUses;
  }

  private int words(Instruction in) {
    return module.type(in.type()).words();
  }

  private int reserve(int words) {
    count += words;
    return count - words;
  }

  /** The first of the registers that hold the words of a parameter or result. */
  int first(int id) {
    Integer first = firsts.get(id);
    if (first == null) {
      throw new InvalidInputException(
          module.name() + ": %" + id + " is no value of this entry point");
    }
    return first;
  }

  /** The number of the first register that no result uses. */
  int count() {
    return count;
  }
}
