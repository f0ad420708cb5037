package dev.spirvana.model;

import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Dim;
import dev.spirvana.spirv.StorageClass;

/**
 * A module's or function's variable.
 *
 * @param name empty if the module has none
 * @param type of the value that it holds
 * @param initializer the id of its first value, or 0
 */
public record Variable(
    int id,
    String name,
    StorageClass storage,
    Type type,
    Decorations decorations,
    int initializer) {
  /** The id alone, since a record would hash the whole type. */
  @Override
  public int hashCode() {
    return id;
  }

  /** Whether it is bound to descriptors, or holds the push constants. */
  public boolean isResource() {
    return switch (storage) {
      case UniformConstant, Uniform, StorageBuffer, PushConstant -> true;
      default -> false;
    };
  }

  /** Its type without any arrays around it: for a resource, the type of one descriptor. */
  public Type element() {
    Type element = type;
    while (element instanceof Type.Array array) {
      element = array.element();
    }
    return element;
  }

  /** How many descriptors a resource takes; 0 if that is up to the caller. */
  public int descriptorCount() {
    long count = 1;
    for (Type level = type; level instanceof Type.Array array; level = array.element()) {
      count = Math.min(Integer.MAX_VALUE, count * array.length());
    }
    return (int) count;
  }

  /** Whether it is a storage buffer or storage image that the module does not declare read-only. */
  public boolean isWritableResource() {
    if (!isResource() || decorations.has(Decoration.NonWritable)) {
      return false;
    }
    if (element() instanceof Type.Struct block) {
      return (storage == StorageClass.StorageBuffer
              || block.decorations().has(Decoration.BufferBlock))
          && block.members().stream()
              .anyMatch(member -> !member.decorations().has(Decoration.NonWritable));
    }
    return element() instanceof Type.Image image
        && image.storage()
        && image.dim() != Dim.SubpassData;
  }

  /** Its name or, for a block without one, its type's; empty if names are stripped. */
  public String key() {
    return name.isEmpty() && element() instanceof Type.Struct block ? block.name() : name;
  }

  /** How messages refer to it. */
  public String describe() {
    String place =
        decorations.has(Decoration.Binding)
            ? "set "
                + decorations.get(Decoration.DescriptorSet, 0)
                + ", binding "
                + decorations.get(Decoration.Binding, 0)
            : decorations.has(Decoration.Location)
                ? "location " + decorations.get(Decoration.Location, 0)
                : "%" + id;
    return key().isEmpty()
        ? "the variable at " + place
        : "'" + key() + "'" + (place.startsWith("%") ? "" : " (" + place + ")");
  }
}
