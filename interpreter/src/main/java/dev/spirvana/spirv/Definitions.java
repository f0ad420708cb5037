package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.spirv.NumberType.Form;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The instruction that defines each id: the context that some operands need to be read. */
final class Definitions {
  private @Nullable Instruction[] byId = new Instruction[256];

  void add(Instruction instruction) {
    int id = instruction.result();
    Instruction earlier = find(id);
    if (earlier != null) {
      throw new InvalidInputException("its result is already defined by " + earlier.place());
    }
    if (id >= byId.length) {
      byId = Arrays.copyOf(byId, Math.max(id + 1, 2 * byId.length));
    }
    byId[id] = instruction;
  }

  @Nullable Instruction find(int id) {
    return id > 0 && id < byId.length ? byId[id] : null;
  }

  /** The type of an OpConstant's literal, given its result type. */
  NumberType numberType(int typeId) {
    Instruction type = find(typeId);
    if (type == null || (type.op() != Op.TypeInt && type.op() != Op.TypeFloat)) {
      throw new InvalidInputException(
          "a literal needs an integer or floating-point type that is declared before it");
    }
    int width = type.operand(0);
    if (width < 1
        || width > 64
        || (isPlainFloat(type) && width != 16 && width != 32 && width != 64)) {
      throw new UnsupportedFeatureException(
          "numbers of " + Integer.toUnsignedString(width) + " bits are not supported");
    }
    if (type.op() == Op.TypeInt) {
      return new NumberType(type.operand(1) == 0 ? Form.UNSIGNED : Form.SIGNED, width);
    }
    return new NumberType(isPlainFloat(type) ? Form.IEEE : encoding(type.operand(1)), width);
  }

  /** The type of an OpSwitch's literals, given its selector. */
  NumberType caseType(int selectorId) {
    Instruction selector = find(selectorId);
    Instruction type = selector == null ? null : find(selector.type());
    if (type == null || type.op() != Op.TypeInt) {
      throw new InvalidInputException("the selector must be an integer that is defined before it");
    }
    return numberType(type.result());
  }

  /** The name of the instruction set that this id imports. */
  String importName(int id) {
    Instruction set = find(id);
    if (set == null || set.op() != Op.ExtInstImport) {
      throw new InvalidInputException("its set must be the result of an earlier OpExtInstImport");
    }
    return set.string(0);
  }

  private static boolean isPlainFloat(Instruction type) {
    return type.op() == Op.TypeFloat && type.count() == 1;
  }

  private static Form encoding(int code) {
    String name = Grammar.table("FPEncoding").get(code).name();
    return switch (name) {
      case "BFloat16KHR" -> Form.BFLOAT16;
      case "Float8E4M3EXT" -> Form.FLOAT8_E4M3;
      case "Float8E5M2EXT" -> Form.FLOAT8_E5M2;
      default -> throw new UnsupportedFeatureException(name + " numbers are not supported");
    };
  }
}
