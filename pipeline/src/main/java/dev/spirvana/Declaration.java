package dev.spirvana;

import dev.spirvana.internal.values.Names;
import dev.spirvana.internal.values.Role;
import dev.spirvana.internal.values.Steps;
import dev.spirvana.internal.values.Variant;
import dev.spirvana.model.SpecConstant;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.List;

/**
 * Something that a shader takes or gives.
 *
 * @param role such as {@code input}, {@code uniform}, {@code storage image} or {@code constant}
 * @param name what {@link Shader#set} or {@link Result#get} calls it
 * @param place its name by number, such as {@code binding:0:1}; empty if it has none
 * @param used whether the entry point's code mentions it
 */
public record Declaration(String role, String name, Type type, String place, boolean used) {
  /** Inputs, resources, constants and outputs, in that order. */
  static List<Declaration> of(Variant variant) {
    List<Declaration> all = new ArrayList<>();
    variant
        .inputs()
        .keys()
        .forEach((variable, key) -> {
          if (key.equals(Names.LOOSE_UNIFORMS) && variable.type() instanceof Type.Struct block) {
            for (int i = 0; i < block.length(); i++) {
              all.add(
                  new Declaration(
                      Role.of(variable),
                      Steps.members(block).get(i),
                      block.child(i),
                      "",
                      variant.usesMember(variable, i)));
            }
          } else {
            all.add(of(variant, variable, key));
          }
        });
    for (SpecConstant constant : variant.entry().module().specConstants()) {
      all.add(
          new Declaration(
              "constant", Variant.key(constant), constant.type(), Variant.place(constant), true));
    }
    for (Variable output : variant.entry().variables(StorageClass.Output)) {
      all.add(of(variant, output, variant.outputs().key(output)));
    }
    return all;
  }

  private static Declaration of(Variant variant, Variable variable, String name) {
    return new Declaration(
        Role.of(variable),
        name,
        variable.type(),
        Names.place(variable),
        variant.entry().uses(variable));
  }
}
