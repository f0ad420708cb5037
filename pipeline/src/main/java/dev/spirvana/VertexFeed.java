package dev.spirvana;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.values.Names;
import dev.spirvana.internal.values.Suggestion;
import dev.spirvana.internal.values.Values;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.raster.VertexAttribute;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Format;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Feeds a vertex shader's inputs from a mesh or, where that has nothing, with the values that are
 * set.
 */
final class VertexFeed {
  private final List<VertexAttribute> attributes = new ArrayList<>();
  private final List<Buffer> buffers = new ArrayList<>();
  private final Set<Variable> fed = new HashSet<>();
  private final String shader;

  VertexFeed(Values values, Mesh mesh) {
    this.shader = values.code().name();
    Names names = values.variant().inputs();
    List<Variable> inputs =
        values.entry().variables(StorageClass.Input).stream()
            .filter(input -> input.decorations().has(Decoration.Location))
            .toList();
    mesh.attributes()
        .forEach((name, attribute) -> {
          Names.Target target = names.has(name) ? names.resolve(name) : null;
          if (target == null || !target.path().isEmpty() || !inputs.contains(target.variable())) {
            throw new InvalidInputException(
                shader
                    + ": there is no input for the mesh's '"
                    + name
                    + "'. "
                    + Suggestion.among(inputs.stream().map(names::key).toList(), name));
          }
          feed(target.variable(), attribute, 4 * attribute.components());
        });
    for (Variable input : inputs) {
      if (!fed.contains(input) && values.isSet(input)) {
        int[] words = values.input(input).get(0);
        Buffer constant = new Buffer(4L * words.length);
        System.arraycopy(words, 0, constant.words(), 0, words.length);
        feed(
            input,
            new Mesh.Attribute(
                constant, words.length, input.element().scalar().kind() == Type.Kind.FLOAT, false),
            0);
      }
    }
  }

  /**
   * Adds an attribute for each location: a matrix has one for each column, and an array for each
   * element.
   */
  private void feed(Variable input, Mesh.Attribute attribute, int stride) {
    Type element = input.element();
    Type.Scalar scalar = element.scalar();
    int locations =
        input.descriptorCount() * (element instanceof Type.Matrix ? element.length() : 1);
    int each = attribute.components() / locations;
    if (attribute.floats() != (scalar.kind() == Type.Kind.FLOAT)
        || each > 4
        || each * locations != attribute.components()
        || scalar.width() > 32
        || (stride == 0 && scalar.width() < 32)) {
      throw new InvalidInputException(
          "%s: the %s %s cannot be made of %d %s"
              .formatted(
                  shader,
                  input.type(),
                  input.describe(),
                  attribute.components(),
                  attribute.floats() ? "floats" : "integers"));
    }
    Format format =
        Format.valueOf(
            "R32G32B32A32".substring(0, 3 * each)
                + "_"
                + (attribute.floats() ? "SFLOAT" : scalar.kind()));
    for (int i = 0; i < locations; i++) {
      attributes.add(
          new VertexAttribute(
              input.decorations().get(Decoration.Location, 0) + i,
              buffers.size(),
              format,
              4 * each * i,
              stride,
              attribute.perInstance() ? 1 : 0));
    }
    buffers.add(attribute.buffer());
    fed.add(input);
  }

  boolean feeds(Variable input) {
    return fed.contains(input);
  }

  List<VertexAttribute> attributes() {
    return attributes;
  }

  Buffer[] buffers() {
    return buffers.toArray(new Buffer[0]);
  }
}
