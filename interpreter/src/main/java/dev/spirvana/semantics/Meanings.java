package dev.spirvana.semantics;

import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.semantics.image.ImageInstructions;
import dev.spirvana.spirv.GlslStd450;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds an instruction's meaning among the families. */
final class Meanings {
  private static final List<Function<Op, @Nullable Meaning>> FAMILIES =
      List.of(
          MemoryAccess::of,
          Composites::of,
          FloatArithmetic::of,
          IntegerArithmetic::of,
          Comparisons::of,
          Conversions::of,
          LinearAlgebra::of,
          Bits::of,
          ImageInstructions::of,
          Atomics::of,
          StageInstructions::of,
          Subgroups::of);

  private Meanings() {}

  /** The meaning of an instruction in a block's body, other than a call. */
  static Meaning of(ShaderModule module, Instruction in) {
    if (in.op() != Op.ExtInst) {
      return of(in.op());
    }
    String set = module.instructionSet(in);
    return switch (set) {
      case "GLSL.std.450" -> GlslFunctions.of(GlslStd450.of(in.operand(1)));
      case ShaderModule.DEBUG_PRINTF -> Printf::lower;
      default ->
          throw new UnsupportedFeatureException("the instruction set " + set + " is not supported");
    };
  }

  static Meaning of(Op op) {
    for (Function<Op, @Nullable Meaning> family : FAMILIES) {
      Meaning meaning = family.apply(op);
      if (meaning != null) {
        return meaning;
      }
    }
    throw new UnsupportedFeatureException("Op" + op + " is not supported here");
  }
}
