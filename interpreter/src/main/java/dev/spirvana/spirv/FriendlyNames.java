package dev.spirvana.spirv;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Gives ids unique, readable names: from OpName, or for types and constants from what they are. */
final class FriendlyNames {
  /** Longer names help nobody, and those of nested types would grow without bound. */
  private static final int MAX_LENGTH = 80;

  private final Map<Integer, String> names = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  FriendlyNames(Binary binary) {
    for (Instruction instruction : binary.instructions()) {
      if (instruction.op() == Op.Name) {
        suggest(instruction.operand(0), instruction.string(1));
      } else if (instruction.result() != 0) {
        suggest(instruction.result(), describe(instruction));
      }
    }
  }

  boolean has(int id) {
    return names.containsKey(id);
  }

  /** The name without its percent sign; the number, if the id has no better one. */
  String get(int id) {
    String name = names.get(id);
    return name == null ? Integer.toString(id) : name;
  }

  private void suggest(int id, String suggestion) {
    if (suggestion.isEmpty() || suggestion.length() > MAX_LENGTH || has(id)) {
      return;
    }
    StringBuilder name = new StringBuilder(Text.isDigit(suggestion.charAt(0)) ? "_" : "");
    for (int i = 0; i < suggestion.length(); i++) {
      name.append(Text.isNameCharacter(suggestion.charAt(i)) ? suggestion.charAt(i) : '_');
    }
    while (!taken.add(name.toString())) {
      name.append('_').append(id);
    }
    names.put(id, name.toString());
  }

  private String describe(Instruction it) {
    return switch (it.op()) {
      case TypeVoid -> "void";
      case TypeBool -> "bool";
      case TypeInt -> (it.operand(1) == 0 ? "u" : "") + integerName(it.operand(0));
      case TypeFloat -> it.count() == 1 ? floatName(it.operand(0)) : "";
      case TypeVector -> "v" + it.operand(1) + get(it.operand(0));
      case TypeMatrix -> "mat" + it.operand(1) + get(it.operand(0));
      case TypeArray -> "_arr_" + get(it.operand(0)) + "_" + get(it.operand(1));
      case TypeRuntimeArray -> "_runtimearr_" + get(it.operand(0));
      case TypeStruct -> "_struct_" + it.result();
      case TypePointer -> "_ptr_" + StorageClass.of(it.operand(0)) + "_" + get(it.operand(1));
      case ConstantTrue -> "true";
      case ConstantFalse -> "false";
      case Constant -> constantName(it);
      default -> "";
    };
  }

  private String constantName(Instruction constant) {
    StringBuilder name = new StringBuilder(get(constant.type())).append('_');
    constant.walk((operand, at, cursor) ->
        name.append(constant.literal(at, cursor.numberType(operand)).replace('-', 'n')));
    return name.toString();
  }

  private static String integerName(int width) {
    return switch (width) {
      case 8 -> "char";
      case 16 -> "short";
      case 32 -> "int";
      case 64 -> "long";
      default -> "int" + width;
    };
  }

  private static String floatName(int width) {
    return switch (width) {
      case 16 -> "half";
      case 32 -> "float";
      case 64 -> "double";
      default -> "fp" + width;
    };
  }
}
