package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Invocation;
import dev.spirvana.raster.Conventions;
import dev.spirvana.raster.VertexAttribute;
import dev.spirvana.resource.TexelCodec;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Fetches and decodes a vertex shader's attributes, and stores its outputs. */
record VertexHarness(List<VertexAttribute> attributes, Ports inputs, Ports outputs)
    implements Harness {
  static final int MAX_BUFFERS = 32;
  static final int FIRST_BUFFER = StageIo.FIRST_FREE_REGION;

  static final int VERTEX = 0;
  static final int INSTANCE = 1;

  static final int BASE_VERTEX = StageIo.FIRST_FREE_PARAMETER;
  static final int BASE_INSTANCE = BASE_VERTEX + 1;

  static VertexHarness of(EntryPoint entry, List<VertexAttribute> attributes) {
    VertexHarness harness =
        new VertexHarness(
            attributes, Ports.of(entry, StorageClass.Input), Ports.of(entry, StorageClass.Output));
    for (Port input : harness.inputs.list()) {
      if (!input.isBuiltIn() && harness.attribute(input).isEmpty()) {
        throw new InvalidInputException(
            entry.module().name()
                + ": input "
                + input.variable().describe()
                + " is read, but there is no vertex attribute at location "
                + input.key() / 4);
      }
    }
    return harness;
  }

  /** Stores no varying that the next stage ignores, so that an undefined one is no fault. */
  VertexHarness feeding(EntryPoint next, Conventions conventions) {
    return new VertexHarness(attributes, inputs, outputs.readBy(next, conventions));
  }

  /** An attribute with three or four 64-bit components takes two locations. */
  private Optional<VertexAttribute> attribute(Port input) {
    return attributes.stream()
        .filter(a ->
            input.key() >= 4 * a.location()
                && input.key() < 4 * a.location() + a.format().valueWords())
        .max(Comparator.comparingInt(VertexAttribute::location));
  }

  @Override
  public int lanes() {
    return StageIo.LANES;
  }

  @Override
  public Bool begin(Invocation invocation) {
    Builder builder = invocation.builder();
    Int baseInstance = builder.parameter(BASE_INSTANCE);
    invocation.provide(BuiltIn.VertexIndex, builder.input(VERTEX));
    invocation.provide(BuiltIn.VertexId, builder.input(VERTEX));
    invocation.provide(BuiltIn.InstanceIndex, builder.input(INSTANCE).plus(baseInstance));
    invocation.provide(BuiltIn.InstanceId, builder.input(INSTANCE));
    invocation.provide(BuiltIn.BaseVertex, builder.parameter(BASE_VERTEX));
    invocation.provide(BuiltIn.BaseInstance, baseInstance);
    for (Port input : inputs.list()) {
      attribute(input)
          .ifPresent(attribute -> {
            Int value = fetch(builder, attribute).get(input.key() - 4 * attribute.location());
            invocation.write(input.variable(), input.word(), input.narrow(value));
          });
    }
    return StageIo.begin(invocation);
  }

  private static List<Int> fetch(Builder builder, VertexAttribute attribute) {
    Int element =
        attribute.divisor() == 0
            ? builder.input(VERTEX)
            : builder
                .input(INSTANCE)
                .over(builder.integer(attribute.divisor()), false)
                .plus(builder.parameter(BASE_INSTANCE));
    boolean aligned = attribute.stride() % 4 == 0 && attribute.offset() % 4 == 0;
    Int offset = element.times(attribute.stride()).plus(attribute.offset());
    Int index =
        aligned
            ? element.times(attribute.stride() / 4).plus(attribute.offset() / 4)
            : offset.shiftRight(2);
    Address first =
        builder.address(builder.integer(FIRST_BUFFER + attribute.buffer()), index).immutable();
    Int shift = offset.and(3).times(8);
    List<Int> texel = new ArrayList<>();
    for (int i = 0; i < attribute.format().words(); i++) {
      Int word = first.plus(i).load();
      // The upper word is shifted in two steps, because a count of 32 is undefined.
      texel.add(
          aligned
              ? word
              : word.shiftRight(shift)
                  .or(first.plus(i + 1).load().shiftLeft(1).shiftLeft(shift.xor(31))));
    }
    return TexelCodec.decode(attribute.format(), texel);
  }

  @Override
  public List<Int> identity(Builder builder, Stage stage) {
    return List.of(builder.input(VERTEX), builder.input(INSTANCE));
  }

  @Override
  public void end(Invocation invocation) {
    StageIo.storeVertices(invocation, outputs);
  }

  @Override
  public boolean ignores(Batch batch, int region, int index) {
    return StageIo.ignores(outputs, batch, region, index);
  }
}
