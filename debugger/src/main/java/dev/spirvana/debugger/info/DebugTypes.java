package dev.spirvana.debugger.info;

import static dev.spirvana.debugger.info.DebugOp.argument;

import dev.spirvana.model.Decorations;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the type of a source variable, which optimised code may hold in no value of that type. */
final class DebugTypes {
  private static final Map<Integer, Type.Kind> ENCODINGS =
      Map.of(2, Type.Kind.BOOL, 3, Type.Kind.FLOAT, 4, Type.Kind.SINT, 5, Type.Kind.SINT);
  private static final int FIRST_MEMBER = 9;
  private static final Type UNKNOWN = new Type.Nothing();

  private final ShaderModule module;
  private final Map<Integer, Type> types = new HashMap<>();

  DebugTypes(ShaderModule module) {
    this.module = module;
  }

  /** {@link Type.Nothing} for an id that {@link #read} has not taken for a type. */
  Type of(int id) {
    return types.getOrDefault(id, UNKNOWN);
  }

  /** Takes the instructions in order, so a type's parts are known before it. */
  void read(DebugOp op, Instruction in) {
    Type type =
        switch (op) {
          case TYPE_BASIC ->
              new Type.Scalar(ENCODINGS.getOrDefault(number(in, 2), Type.Kind.UINT), number(in, 1));
          case TYPE_QUALIFIER, TYPE_TEMPLATE -> of(argument(in, 0));
          case TYPEDEF -> of(argument(in, 1));
          case TYPE_VECTOR -> new Type.Vector(of(argument(in, 0)).scalar(), size(in, 1, 4));
          case TYPE_MATRIX ->
              of(argument(in, 0)) instanceof Type.Vector column
                  ? new Type.Matrix(column, size(in, 1, 4))
                  : UNKNOWN;
          case TYPE_ARRAY -> array(in);
          case TYPE_COMPOSITE -> struct(in);
          default -> null;
        };
    if (type != null) {
      types.put(in.result(), type);
    }
  }

  private Type array(Instruction in) {
    Type type = of(argument(in, 0));
    for (int i = in.count() - 3; i >= 1; i--) {
      type = new Type.Array(type, size(in, i, module.limits().variableWords()), 0);
    }
    return type;
  }

  private Type struct(Instruction in) {
    List<Type.Member> members = new ArrayList<>();
    int words = 0;
    for (int id : in.operands(2 + FIRST_MEMBER)) {
      Instruction member = module.definition(id);
      if (DebugOp.of(module, member) == DebugOp.TYPE_MEMBER) {
        Type type = of(argument(member, 1));
        members.add(
            new Type.Member(module.string(argument(member, 0)), type, Decorations.NONE, words));
        words += type.words();
      }
    }
    return new Type.Struct(
        in.result(), module.string(argument(in, 0)), members, Decorations.NONE, words);
  }

  private int size(Instruction in, int index, int most) {
    return Math.clamp(number(in, index), 0, most);
  }

  private int number(Instruction in, int index) {
    return module.constantInt(argument(in, index));
  }
}
