package dev.spirvana.model;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps instructions to source lines, from OpLine or NonSemantic.Shader.DebugInfo.100. */
final class SourceLines {
  private static final int DEBUG_LINE = 103;
  private static final int DEBUG_NO_LINE = 104;

  private SourceLines() {}

  /** The line of each instruction, by its index. */
  static @Nullable SourceLine[] of(ShaderModule module) {
    List<Instruction> instructions = module.binary().instructions();
    @Nullable SourceLine[] lines = new SourceLine[instructions.size()];
    SourceLine current = null;
    for (Instruction in : instructions) {
      try {
        current = after(module, in, current);
      } catch (InvalidInputException odd) {
        current = null; // Odd debug data never blocks execution.
      }
      lines[in.index()] = current;
    }
    return lines;
  }

  private static @Nullable SourceLine after(
      ShaderModule module, Instruction in, @Nullable SourceLine current) {
    if (in.op() == Op.Line) {
      return new SourceLine(module.string(in.operand(0)), in.operand(1));
    }
    boolean debugInfo =
        in.op() == Op.ExtInst
            && module.instructionSet(in).startsWith("NonSemantic.Shader.DebugInfo.");
    if (debugInfo && in.operand(1) == DEBUG_LINE) {
      return new SourceLine(
          module.string(module.definition(in.operand(2)).operand(2)),
          module.constantInt(in.operand(3)));
    }
    boolean ends =
        in.op() == Op.NoLine
            || in.op() == Op.FunctionEnd
            || (debugInfo && in.operand(1) == DEBUG_NO_LINE);
    return ends ? null : current;
  }
}
