package dev.spirvana.model;

import dev.spirvana.ir.Wide;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names and decorations of a module's ids and members. */
final class Annotations {
  private static final int WHOLE = -1;

  private final Map<Long, String> names = new HashMap<>();
  private final Map<Long, Decorations> decorations = new HashMap<>();

  Annotations(List<Instruction> instructions) {
    for (Instruction in : instructions) {
      switch (in.op()) {
        case Name -> names.put(key(in.operand(0), WHOLE), in.string(1));
        case MemberName -> names.put(key(in.operand(0), in.operand(1)), in.string(2));
        case Decorate -> add(in, WHOLE, 1);
        case MemberDecorate -> add(in, in.operand(1), 2);
        default -> {}
      }
    }
    for (Instruction in : instructions) {
      boolean members = in.op() == Op.GroupMemberDecorate;
      for (int i = 1;
          (members || in.op() == Op.GroupDecorate) && i < in.count();
          i += members ? 2 : 1) {
        editable(in.operand(i), members ? in.operand(i + 1) : WHOLE)
            .addAll(decorations(in.operand(0)));
      }
    }
  }

  private static long key(int id, int member) {
    return Wide.join(id, member);
  }

  private void add(Instruction in, int member, int at) {
    editable(in.operand(0), member)
        .add(Decoration.of(in.operand(at)), in.count() > at + 1 ? in.operand(at + 1) : 0);
  }

  private Decorations editable(int id, int member) {
    return decorations.computeIfAbsent(key(id, member), _ -> new Decorations());
  }

  String name(int id) {
    return name(id, WHOLE);
  }

  String name(int id, int member) {
    return names.getOrDefault(key(id, member), "");
  }

  Decorations decorations(int id) {
    return decorations(id, WHOLE);
  }

  Decorations decorations(int id, int member) {
    return decorations.getOrDefault(key(id, member), Decorations.NONE);
  }
}
