package dev.spirvana.debugger.info;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.Arrays;

/** The instructions of NonSemantic.Shader.DebugInfo that the debugger reads. */
enum DebugOp {
  TYPE_BASIC(2),
  TYPE_QUALIFIER(4),
  TYPE_ARRAY(5),
  TYPE_VECTOR(6),
  TYPEDEF(7),
  TYPE_COMPOSITE(10),
  TYPE_MEMBER(11),
  TYPE_TEMPLATE(14),
  GLOBAL_VARIABLE(18),
  FUNCTION(20),
  LEXICAL_BLOCK(21),
  LEXICAL_BLOCK_DISCRIMINATOR(22),
  SCOPE(23),
  NO_SCOPE(24),
  INLINED_AT(25),
  LOCAL_VARIABLE(26),
  DECLARE(28),
  VALUE(29),
  SOURCE(35),
  SOURCE_CONTINUED(102),
  LINE(103),
  TYPE_MATRIX(108),
  OTHER(-1);

  private final int number;

  DebugOp(int number) {
    this.number = number;
  }

  /** {@link #OTHER} also for an instruction of another set. */
  static DebugOp of(ShaderModule module, Instruction in) {
    if ((in.op() != Op.ExtInst && in.op() != Op.ExtInstWithForwardRefsKHR)
        || !module.instructionSet(in).startsWith("NonSemantic.Shader.DebugInfo.")) {
      return OTHER;
    }
    return Arrays.stream(values())
        .filter(op -> op.number == in.operand(1))
        .findFirst()
        .orElse(OTHER);
  }

  /** An operand, counted from 0 after the set and the instruction's number. */
  static int argument(Instruction in, int index) {
    return in.operand(2 + index);
  }

  /** An operand that may be left out, and then is 0. */
  static int optional(Instruction in, int index) {
    return 2 + index < in.count() ? argument(in, index) : 0;
  }

  /** Reads debug data; data that is odd counts as absent, so that it never blocks a run. */
  static void leniently(Runnable reading) {
    try {
      reading.run();
    } catch (InvalidInputException odd) {
      // What the reading would have added is left out.
    }
  }
}
