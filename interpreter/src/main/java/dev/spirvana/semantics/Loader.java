package dev.spirvana.semantics;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Limits;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.validation.Validator;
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
      for (EntryPoint entry : module.entryPoints()) {
        var _ = new VariableMap(entry);
      }
      new Validator(module).check(in -> requireMeaning(module, in));
      return module;
    } catch (InvalidInputException e) {
      throw e.at(name);
    }
  }

  private static int[] fold(ShaderModule module, Instruction in) {
    Op op = Op.of(in.operand(0));
    Meaning meaning = Meanings.of(op);
    new Validator(module).checkTypes(op, in);
    List<Int> words = meaning.apply(new Operands(module, in, new Builder(), null));
    if (!words.stream().allMatch(Int::isConstant)) {
      throw new InvalidInputException("Op" + op + " cannot make a constant");
    }
    return words.stream().mapToInt(Int::constantValue).toArray();
  }

  private static void requireMeaning(ShaderModule module, Instruction in) {
    if (in.op() != Op.FunctionCall) {
      Meanings.of(module, in);
    }
  }
}
