package dev.spirvana.glsl;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads the constants that a module's global variables are initialised with. */
final class StoredConstants {
  private final List<RawInstruction> instructions;
  private final Map<Integer, RawInstruction> definitions = new HashMap<>();
  private final Map<Integer, String> names = new HashMap<>();
  private final Map<Integer, List<String>> memberNames = new HashMap<>();

  StoredConstants(int[] module) {
    instructions = RawInstruction.split(module);
    for (RawInstruction instruction : instructions) {
      if (instruction.is(Op.Name)) {
        names.put(instruction.operand(0), instruction.string(1));
      } else if (instruction.is(Op.MemberName)) {
        memberNames
            .computeIfAbsent(instruction.operand(0), id -> new ArrayList<>())
            .add(instruction.string(2));
      } else if (instruction.is(Op.TypeInt) || instruction.is(Op.TypeFloat)) {
        definitions.put(instruction.operand(0), instruction);
      } else if (Stream.of(Op.Constant, Op.ConstantTrue, Op.ConstantFalse, Op.ConstantComposite)
          .anyMatch(instruction::is)) {
        definitions.put(instruction.operand(1), instruction);
      }
    }
  }

  /** The values of the variables with a prefix, by the rest of their names. */
  Map<String, Object> ofVariablesNamed(String prefix) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (RawInstruction instruction : instructions) {
      String name = instruction.is(Op.Store) ? names.get(instruction.operand(0)) : null;
      if (name != null && name.startsWith(prefix)) {
        values.put(
            name.substring(prefix.length()),
            value(instruction.operand(1), name.substring(prefix.length())));
      }
    }
    return values;
  }

  private Object value(int id, String uniform) {
    RawInstruction constant = definitions.get(id);
    if (constant == null) {
      throw new InvalidInputException(
          "the initializer of uniform '"
              + uniform
              + "' is not a constant. Set the uniform instead");
    }
    if (constant.is(Op.Constant)) {
      return scalar(constant, Objects.requireNonNull(definitions.get(constant.operand(0))));
    }
    if (!constant.is(Op.ConstantComposite)) {
      return constant.is(Op.ConstantTrue) ? 1 : 0;
    }
    List<Object> parts = new ArrayList<>();
    for (int i = 2; i < constant.operandCount(); i++) {
      parts.add(value(constant.operand(i), uniform));
    }
    List<String> members = memberNames.get(constant.operand(0));
    if (members == null) {
      return List.copyOf(parts);
    }
    Map<String, Object> struct = new LinkedHashMap<>();
    for (int i = 0; i < parts.size(); i++) {
      struct.put(members.get(i), parts.get(i));
    }
    return struct;
  }

  private static Number scalar(RawInstruction constant, RawInstruction type) {
    int low = constant.operand(2);
    boolean wide = type.operand(1) == 64;
    long bits = Integer.toUnsignedLong(low) | (wide ? (long) constant.operand(3) << 32 : 0);
    if (type.is(Op.TypeFloat)) {
      return wide ? (Number) Double.longBitsToDouble(bits) : (Number) Float.intBitsToFloat(low);
    }
    return wide || type.operand(2) == 0 ? (Number) bits : (Number) low;
  }
}
