package dev.spirvana.glsl;

import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Op;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** OpenGL and HLSL number each kind of resource from zero, where Vulkan has one range for all. */
final class Bindings {

  private Bindings() {}

  /** Moves each resource whose set and binding are taken to the next set that has room. */
  static void separate(List<RawInstruction> module) {
    Map<Integer, Integer> bindings = new HashMap<>();
    for (RawInstruction instruction : module) {
      if (decorates(instruction, Decoration.Binding)) {
        bindings.put(instruction.operand(0), instruction.operand(2));
      }
    }
    Set<List<Integer>> taken = new HashSet<>();
    module.replaceAll(
        instruction -> {
          if (!decorates(instruction, Decoration.DescriptorSet)) {
            return instruction;
          }
          int set = instruction.operand(2);
          while (!taken.add(List.of(set, bindings.getOrDefault(instruction.operand(0), 0)))) {
            set++;
          }
          return RawInstruction.of(
              Op.Decorate, instruction.operand(0), Decoration.DescriptorSet.code(), set);
        });
  }

  private static boolean decorates(RawInstruction instruction, Decoration decoration) {
    return instruction.is(Op.Decorate) && instruction.operand(1) == decoration.code();
  }
}
