package dev.spirvana.validation;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import org.jspecify.annotations.Nullable;

/** Holds one instruction's operands and result against the types that they must have. */
final class Match {
  /** Stands for the result where an operand's number is expected. */
  static final int RESULT = -1;

  private static final String VARIABLES = "KNRCVW";

  private final ShaderModule module;
  private final Types types;
  private final Instruction instruction;
  private final int first;
  private final int[] bound = new int[VARIABLES.length()];
  private @Nullable Type boundType;

  Match(ShaderModule module, Types types, Instruction instruction) {
    this.module = module;
    this.types = types;
    this.instruction = instruction;
    this.first = instruction.op() == Op.ExtInst ? 2 : instruction.op() == Op.SpecConstantOp ? 1 : 0;
  }

  ShaderModule module() {
    return module;
  }

  int count() {
    return instruction.count() - first;
  }

  int literal(int operand) {
    return instruction.operand(first + operand);
  }

  Type type(int operand) {
    if (operand == RESULT) {
      return module.type(instruction.type());
    }
    if (module.definition(literal(operand)).op() == Op.Function) {
      throw new InvalidInputException("%" + literal(operand) + " is a function, not a value");
    }
    return module.typeOf(literal(operand));
  }

  /** An operand's type, which must be of a kind that {@code name} describes. */
  <T extends Type> T type(int operand, Class<T> kind, String name) {
    require(kind.isInstance(type(operand)), operand, name);
    return kind.cast(type(operand));
  }

  Type.Pointer pointer(int operand) {
    return type(operand, Type.Pointer.class, "a pointer");
  }

  Type pointee(int operand) {
    return module.pointee(pointer(operand));
  }

  boolean same(Type a, Type b) {
    return types.same(a, b);
  }

  void expect(int operand, Type expected) {
    if (!same(type(operand), expected)) {
      throw mismatch(operand, types.describe(expected));
    }
  }

  void expect(int operand, String pattern) {
    if (!fits(type(operand), pattern)) {
      throw mismatch(operand, describe(pattern));
    }
  }

  void require(boolean condition, int operand, String expected) {
    if (!condition) {
      throw mismatch(operand, expected);
    }
  }

  InvalidInputException mismatch(int operand, String expected) {
    String what = operand == RESULT ? "the result" : "operand %" + literal(operand);
    return new InvalidInputException(
        what + " has the type " + types.describe(type(operand)) + ", but must be " + expected);
  }

  /**
   * Whether a type fits a pattern: {@code T} for any type, {@code *p} for a pointer, {@code p,q}
   * for a struct of two, or else a kind (float, integer, either as n, or bool), a length, for a
   * matrix a number of columns, and perhaps a colon and a width. Each capital letter stands for the
   * same thing throughout an instruction.
   */
  boolean fits(Type type, String pattern) {
    int comma = pattern.indexOf(',');
    if (comma >= 0) {
      return type instanceof Type.Struct
          && type.length() == 2
          && fits(type.child(0), pattern.substring(0, comma))
          && fits(type.child(1), pattern.substring(comma + 1));
    } else if (pattern.charAt(0) == '*') {
      return type instanceof Type.Pointer && fits(module.pointee(type), pattern.substring(1));
    } else if (pattern.equals("T")) {
      boundType = boundType == null ? type : boundType;
      return same(boundType, type);
    }
    Type column = type;
    if (hasColumns(pattern)) {
      if (!(type instanceof Type.Matrix matrix) || !binds(pattern.charAt(2), matrix.length())) {
        return false;
      }
      column = matrix.column();
    }
    return (column instanceof Type.Scalar || column instanceof Type.Vector)
        && fitsKind(pattern.charAt(0), Types.kind(column.scalar()))
        && binds(pattern.charAt(1), Math.max(1, column.length()))
        && fitsWidth(pattern, column.scalar().width());
  }

  private static boolean hasColumns(String pattern) {
    return pattern.length() > 2 && pattern.charAt(2) != ':';
  }

  private boolean fitsKind(char symbol, char kind) {
    return symbol == 'K' ? binds(symbol, kind) : symbol == 'n' ? kind != 'b' : symbol == kind;
  }

  private boolean fitsWidth(String pattern, int width) {
    int colon = pattern.indexOf(':');
    return colon < 0
        || switch (pattern.charAt(colon + 1)) {
          case '3' -> width == 32;
          case '6' -> width == 64;
          case 'n' -> width <= 32;
          default -> binds(pattern.charAt(colon + 1), width);
        };
  }

  private boolean binds(char symbol, int value) {
    int variable = VARIABLES.indexOf(symbol);
    if (variable >= 0 && bound[variable] == 0) {
      bound[variable] = value;
    }
    return known(symbol) == value;
  }

  /** The value of a digit or variable; 0 if it has none yet. */
  private int known(char symbol) {
    int variable = VARIABLES.indexOf(symbol);
    return variable >= 0 ? bound[variable] : Math.max(0, Character.digit(symbol, 10));
  }

  private String describe(String pattern) {
    int comma = pattern.indexOf(',');
    if (comma >= 0) {
      return "a struct of "
          + describe(pattern.substring(0, comma))
          + " and "
          + describe(pattern.substring(comma + 1));
    } else if (pattern.charAt(0) == '*') {
      return "a pointer to " + describe(pattern.substring(1));
    } else if (pattern.equals("T")) {
      return boundType == null ? "a value" : types.describe(boundType);
    }
    String noun =
        switch (pattern.charAt(0) == 'K' ? (char) known('K') : pattern.charAt(0)) {
          case 'f' -> "float";
          case 'i' -> "integer";
          case 'b' -> "bool";
          default -> "number";
        };
    String width = pattern.contains(":") ? pattern.substring(pattern.indexOf(':') + 1) : "0";
    String bits = width.length() == 1 ? String.valueOf(known(width.charAt(0))) : width;
    String sized =
        bits.equals("0") ? noun : (bits.equals("narrow") ? "16- or 32" : bits) + "-bit " + noun;
    int length = known(pattern.charAt(1));
    if (hasColumns(pattern)) {
      return "a matrix of " + sized + "s, of a shape that suits the operands";
    }
    return length == 1
        ? "one " + sized
        : length == 0 ? "a scalar or vector of " + sized + "s" : length + " " + sized + "s";
  }
}
