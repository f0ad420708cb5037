package dev.spirvana.validation;

import dev.spirvana.ir.Wide;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.StorageClass;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Questions about a module's types. Answers about structs are kept, since they may share parts. */
final class Types {
  private final ShaderModule module;
  private final Set<Long> alike = new HashSet<>();
  private final Map<Integer, Optional<Type>> handles = new HashMap<>();

  Types(ShaderModule module) {
    this.module = module;
  }

  /** {@code f}, {@code i} or {@code b}: signedness is left to each instruction. */
  static char kind(Type.Scalar scalar) {
    return scalar.kind() == Type.Kind.FLOAT ? 'f' : scalar.kind() == Type.Kind.BOOL ? 'b' : 'i';
  }

  /** Whether two types have the same words with the same meanings, whatever their layouts. */
  boolean same(Type a, Type b) {
    return same(a, b, 0);
  }

  private boolean same(Type a, Type b, int depth) {
    if (a.getClass() != b.getClass() || a.length() != b.length()) {
      return false;
    } else if (a instanceof Type.Scalar scalar) {
      return scalar.width() == b.scalar().width() && kind(scalar) == kind(b.scalar());
    } else if (a instanceof Type.Pointer from && b instanceof Type.Pointer to) {
      // Addresses are checked when they are used, and their types may refer to themselves.
      return from.storage() == to.storage()
          && (from.pointee() == to.pointee()
              || from.storage() == StorageClass.PhysicalStorageBuffer
              || (depth < module.limits().nesting()
                  && same(module.pointee(a), module.pointee(b), depth + 1)));
    } else if (a instanceof Type.Struct one && b instanceof Type.Struct other) {
      return sameMembers(one, other, depth);
    } else if (a instanceof Type.SampledImage one && b instanceof Type.SampledImage other) {
      return same(one.image(), other.image(), depth);
    } else if (a instanceof Type.Image one && b instanceof Type.Image other) {
      return one.dim() == other.dim() && kind(one.texel()) == kind(other.texel());
    }
    return a instanceof Type.Nothing
        || a instanceof Type.Sampler
        || same(a.child(0), b.child(0), depth + 1);
  }

  private boolean sameMembers(Type.Struct a, Type.Struct b, int depth) {
    long pair = Wide.join(a.id(), b.id());
    if (a.id() == b.id() || alike.contains(pair)) {
      return true;
    }
    for (int i = 0; i < a.length(); i++) {
      if (!same(a.child(i), b.child(i), depth + 1)) {
        return false;
      }
    }
    alike.add(pair);
    return true;
  }

  /** The first image or sampler that a type is or holds. */
  Optional<Type> handleIn(Type type) {
    if (type instanceof Type.Array array) {
      return handleIn(array.element());
    } else if (type instanceof Type.Struct struct) {
      Optional<Type> found = handles.getOrDefault(struct.id(), Optional.empty());
      for (int i = 0;
          !handles.containsKey(struct.id()) && found.isEmpty() && i < type.length();
          i++) {
        found = handleIn(type.child(i));
      }
      handles.put(struct.id(), found);
      return found;
    }
    boolean handle =
        type instanceof Type.Image
            || type instanceof Type.Sampler
            || type instanceof Type.SampledImage;
    return handle ? Optional.of(type) : Optional.empty();
  }

  String describe(Type type) {
    return type instanceof Type.Pointer ? type + " to " + module.pointee(type) : type.toString();
  }
}
