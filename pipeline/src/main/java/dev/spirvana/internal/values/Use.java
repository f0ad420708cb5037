package dev.spirvana.internal.values;

import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A place in the code that needs a part of an input or resource.
 *
 * @param path the indices of children, with {@link #ANY} for one that is computed
 */
record Use(Variable variable, List<Integer> path, Instruction instruction) {
  private static final int ANY = -1;

  /** The first use of each part that an entry point needs. Built-ins need nothing. */
  static List<Use> in(EntryPoint entry) {
    ShaderModule module = entry.module();
    Map<Integer, Names.Target> pointers = new HashMap<>();
    for (Variable variable : entry.variables()) {
      if (variable.isResource()
          || (variable.storage() == StorageClass.Input && !isBuiltIn(variable))) {
        pointers.put(variable.id(), new Names.Target(variable, List.of()));
      }
    }
    Map<List<Object>, Use> uses = new LinkedHashMap<>();
    for (ShaderFunction function : entry.functions()) {
      for (Instruction in : function.instructions()) {
        boolean chain = in.isAccessChain();
        Names.Target base = chain || in.op() == Op.ArrayLength ? pointers.get(in.operand(0)) : null;
        if (base != null && chain) {
          for (int index : in.operands(1)) {
            base =
                base.child(
                    module.isConstant(index) ? Math.max(ANY, module.constantInt(index)) : ANY);
          }
          pointers.put(in.result(), base);
        } else if (base != null) {
          note(base.child(in.operand(1)), in, uses);
        } else if (!module.isInert(in)) {
          in.forEachId(id -> note(pointers.get(id), in, uses));
        }
      }
    }
    return List.copyOf(uses.values());
  }

  private static void note(
      Names.@Nullable Target target, Instruction in, Map<List<Object>, Use> uses) {
    if (target != null) {
      uses.putIfAbsent(
          List.of(target.variable().id(), target.path()),
          new Use(target.variable(), target.path(), in));
    }
  }

  static boolean isBuiltIn(Variable variable) {
    return variable.decorations().has(Decoration.BuiltIn)
        || (variable.element() instanceof Type.Struct block
            && block.length() > 0
            && block.members().get(0).decorations().has(Decoration.BuiltIn));
  }

  /** The part that this needs and the variable's datum lacks, if there is one. */
  Names.@Nullable Target missing(@Nullable Datum datum) {
    return missing(new Names.Target(variable, List.of()), datum);
  }

  private Names.@Nullable Target missing(Names.Target at, @Nullable Datum datum) {
    Type type = at.type();
    int index = at.path().size() < path.size() ? path.get(at.path().size()) : ANY;
    boolean member = type instanceof Type.Struct && index != ANY;
    if (datum instanceof Datum.Parts
        && variable.isWritableResource()
        && type instanceof Type.Struct) {
      // A shader may be about to fill a storage block, which needs only its size.
      return member
              && Steps.isRuntimeArray(type.child(index))
              && Datum.child(type, datum, index) == null
          ? at.child(index)
          : null;
    } else if (datum == null) {
      return member && variable.name().isEmpty() && at.path().isEmpty() ? at.child(index) : at;
    } else if (!(datum instanceof Datum.Parts)) {
      return null;
    } else if (index != ANY) {
      boolean outOfBounds = index >= Math.max(type.length(), Datum.count(type, datum));
      return outOfBounds ? null : missing(at.child(index), Datum.child(type, datum, index));
    }
    // Shaders often read only as many elements as another uniform says, so one of them will do.
    Names.Target first = null;
    for (int i = 0; i < Math.max(type.length(), Datum.count(type, datum)); i++) {
      Names.Target missing = missing(at.child(i), Datum.child(type, datum, i));
      if (missing == null && type instanceof Type.Array) {
        return null;
      }
      first = first != null ? first : missing;
    }
    return first;
  }
}
