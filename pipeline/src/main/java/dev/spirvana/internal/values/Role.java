package dev.spirvana.internal.values;

import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Dim;
import dev.spirvana.spirv.StorageClass;
import java.util.Locale;

/** What a variable is to the user. */
public final class Role {
  private Role() {}

  /** A word or two, such as {@code uniform} or {@code storage image}. */
  public static String of(Variable variable) {
    Type type = variable.element();
    if (!variable.isResource()) {
      return variable.storage().name().toLowerCase(Locale.ROOT);
    } else if (type instanceof Type.Image image) {
      return image.dim() == Dim.SubpassData
          ? "input attachment"
          : image.storage() ? "storage image" : "texture";
    } else if (type instanceof Type.SampledImage || type instanceof Type.Sampler) {
      return type instanceof Type.Sampler ? "sampler" : "texture";
    }
    boolean storage =
        variable.storage() == StorageClass.StorageBuffer
            || (type instanceof Type.Struct block
                && block.decorations().has(Decoration.BufferBlock));
    return storage
        ? "storage buffer"
        : variable.storage() == StorageClass.PushConstant ? "push constant" : "uniform";
  }
}
