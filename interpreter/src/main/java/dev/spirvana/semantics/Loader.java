package dev.spirvana.semantics;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Block;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Limits;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.List;
import java.util.Map;

/** Makes a module out of a binary, refusing by name whatever could not run. */
public final class Loader {
  private Loader() {}

  public static ShaderModule load(String name, Binary binary) {
    return load(name, binary, Map.of(), Limits.DEFAULT);
  }

  /**
   * Loads a module.
   *
   * @param specialization the bits of specialization constants by SpecId; a truth value is 0 or 1
   */
  public static ShaderModule load(
      String name, Binary binary, Map<Integer, Long> specialization, Limits limits) {
    try {
      Support.check(binary);
      ShaderModule module = new ShaderModule(name, binary, specialization, limits, Loader::fold);
      module.entryPoints().forEach(Loader::check);
      return module;
    } catch (InvalidInputException e) {
      throw e.at(name);
    }
  }

  private static int[] fold(ShaderModule module, Instruction in) {
    List<Int> words =
        Meanings.of(Op.of(in.operand(0))).apply(new Operands(module, in, new Builder(), null));
    return words.stream().mapToInt(Int::constantValue).toArray();
  }

  private static void check(EntryPoint entry) {
    VariableMap unused = new VariableMap(entry);
    for (ShaderFunction function : entry.functions()) {
      for (Block block : function.blocks()) {
        for (Instruction in : block.body()) {
          try {
            if (in.op() != Op.FunctionCall) {
              Meanings.of(entry.module(), in);
            }
          } catch (InvalidInputException e) {
            throw e.at(in.place());
          }
        }
      }
    }
  }
}
