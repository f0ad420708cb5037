package dev.spirvana.semantics;

import dev.spirvana.spirv.Binary;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Limits;
import java.util.Map;
import dev.spirvana.model.ShaderModule;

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
  public static ShaderModule load(String name, Binary binary, Map<Integer, Long> specialization, Limits limits) {
    try {
      return new ShaderModule(name, binary, specialization, limits, (module, in) -> module.constant(in.operand(1)));
    } catch (InvalidInputException e) {
      throw e.at(name);
    }
  }
}
