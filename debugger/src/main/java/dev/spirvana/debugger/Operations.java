package dev.spirvana.debugger;

import dev.spirvana.check.Evidence;
import dev.spirvana.debugger.internal.replay.Timeline;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.GlslStd450;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Puts an instruction and its operands into words. */
final class Operations {
  private Operations() {}

  /** Whether an id is a value made of numbers, such as a vector or a struct. */
  static boolean isNumeric(ShaderModule module, int id) {
    if (id == 0 || module.definition(id).type() == 0 || module.definition(id).op() == Op.Function) {
      return false;
    }
    Type type = module.typeOf(id);
    return type instanceof Type.Scalar || type.length() > 0;
  }

  /** The ids of the numeric operands. */
  static List<Integer> operands(ShaderModule module, Instruction in) {
    List<Integer> ids = new ArrayList<>();
    in.forEachId(ids::add);
    return ids.stream().filter(id -> isNumeric(module, id)).toList();
  }

  /** The name of the operation, as a shading language has it if it is one of its functions. */
  static String name(ShaderModule module, Instruction in) {
    if (in.op() != Op.ExtInst || !module.instructionSet(in).equals("GLSL.std.450")) {
      return "Op" + in.op();
    }
    return GlslStd450.of(in.operand(1))
        .name()
        .replaceFirst("^[FSUN](?=[A-Z])", "")
        .toLowerCase(Locale.ROOT);
  }

  /** Such as {@code pow(-2.0, 0.5)}, in the followed lane. A load shows where it reads. */
  static String describe(Timeline timeline, Instruction in) {
    ShaderModule module = timeline.machine().program().entry().module();
    if (in.op() == Op.Load) {
      return "reading "
          + new Evidence(timeline.machine()).target(in, timeline.storage().lane(), false);
    }
    return operands(module, in).stream()
        .map(id -> timeline.storage().of(id).text())
        .collect(Collectors.joining(", ", name(module, in) + "(", ")"));
  }
}
