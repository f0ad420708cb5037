package dev.spirvana.check;

import dev.spirvana.check.internal.Notation;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.ir.Wide;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Puts what an instruction works on, in one lane of a machine, into words. */
public final class Evidence {
  private static final int MOST_WORDS = 16;

  private final Machine machine;
  private final ShaderModule module;

  public Evidence(Machine machine) {
    this.machine = machine;
    this.module = machine.program().entry().module();
  }

  /** Notes the numbers among the operands now, and writes them on demand: {@code -2.0, (1, 0)}. */
  public Supplier<String> operands(Instruction in, int lane) {
    List<Supplier<String>> values = new ArrayList<>();
    in.forEachId(id -> {
      if (isNumeric(id)) {
        int[] words = machine.words(id, lane);
        values.add(() -> text(module.typeOf(id), words));
      }
    });
    return () -> values.stream().map(Supplier::get).collect(Collectors.joining(", "));
  }

  /** What a load, store, atomic or fetch accesses, as the source would put it: {@code 'a.b[7]'}. */
  public String target(Instruction in, int lane, boolean written) {
    if (in.op() == Op.ImageFetch) {
      return "'" + path(in.operand(0), lane) + "' at texel " + value(in.operand(1), lane);
    }
    return "'" + path(pointer(in, written), lane) + "'";
  }

  /** The limit that an access broke, to follow its {@link #target}; empty if it is not known. */
  String bound(Instruction in, int lane, boolean written) {
    int pointer = pointer(in, written);
    for (Instruction link = module.definition(pointer);
        link.isAccessChain();
        link = module.definition(link.operand(0))) {
      Type type = module.pointee(module.typeOf(link.operand(0)));
      for (int i = 1; i < link.count(); i++) {
        int index = machine.words(link.operand(i), lane)[0];
        if (type.length() > 0 && (index < 0 || index >= type.length())) {
          return ", past the bounds of " + type;
        }
        type = type.child(type instanceof Type.Struct ? index : 0);
      }
    }
    boolean inBuffer =
        module.typeOf(pointer) instanceof Type.Pointer type
            && (type.storage() == StorageClass.StorageBuffer
                || type.storage() == StorageClass.Uniform)
            && module.definition(pointer).isAccessChain();
    return inBuffer
        ? ", in a buffer of "
            + machine.frame().batch().region(machine.words(pointer, lane)[0]).bytes()
            + " bytes"
        : "";
  }

  private static int pointer(Instruction in, boolean written) {
    return in.operand(in.op() == Op.CopyMemory && !written ? 1 : 0);
  }

  private String path(int id, int lane) {
    Instruction definition = module.definition(id);
    if (definition.op() == Op.Load || definition.op() == Op.Image) {
      return path(definition.operand(0), lane);
    } else if (!definition.isAccessChain()) {
      return module.name(id).isEmpty() ? "%" + id : module.name(id);
    }
    StringBuilder path = new StringBuilder(path(definition.operand(0), lane));
    Type type = module.pointee(module.typeOf(definition.operand(0)));
    for (int i = 1; i < definition.count(); i++) {
      int index = machine.words(definition.operand(i), lane)[0];
      if (type instanceof Type.Struct struct && !struct.members().get(index).name().isEmpty()) {
        if (i == 1 && path.toString().equals("%" + definition.operand(0))) {
          path.setLength(0); // The members of a nameless block go by their own names.
        }
        path.append(path.isEmpty() ? "" : ".").append(struct.members().get(index).name());
      } else {
        path.append('[').append(value(definition.operand(i), lane)).append(']');
      }
      type = type.child(type instanceof Type.Struct ? index : 0);
    }
    return path.toString();
  }

  private boolean isNumeric(int id) {
    Instruction definition = module.definition(id);
    if (definition.type() == 0 || definition.op() == Op.Function) {
      return false;
    }
    Type type = module.typeOf(id);
    return type.words() <= MOST_WORDS
        && (type instanceof Type.Scalar
            || type instanceof Type.Vector
            || type instanceof Type.Matrix);
  }

  private String value(int id, int lane) {
    return text(module.typeOf(id), machine.words(id, lane));
  }

  private static String text(Type type, int[] words) {
    StringBuilder out = new StringBuilder();
    append(out, type, words, 0);
    return out.toString();
  }

  private static void append(StringBuilder out, Type type, int[] words, int at) {
    if (type instanceof Type.Scalar scalar) {
      out.append(scalar.decode(Wide.join(words[at], scalar.words() > 1 ? words[at + 1] : 0)));
    } else {
      Notation.append(
          out,
          type,
          type.length(),
          i -> append(out, type.child(i), words, at + type.wordOffset(i)));
    }
  }
}
