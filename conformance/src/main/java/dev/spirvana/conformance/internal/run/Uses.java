package dev.spirvana.conformance.internal.run;

import dev.spirvana.conformance.internal.script.Binding;
import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.model.Decorations;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.ImageView;
import dev.spirvana.resource.Sampler;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.List;

/** The buffers and images of one command, which must be up to date each time that it runs. */
final class Uses {
  private final Memory memory;
  private final List<Use> uses = new ArrayList<>();

  private record Use(Storage storage, boolean image, boolean write) {}

  Uses(Memory memory) {
    this.memory = memory;
  }

  Buffer buffer(BufferSpec spec, boolean write) {
    uses.add(new Use(memory.of(spec), false, write));
    return memory.of(spec).buffer(false);
  }

  /** So many levels of an image, from one on. */
  ImageView image(BufferSpec spec, int baseLevel, int levels, boolean write) {
    uses.add(new Use(memory.of(spec), true, write));
    return new ImageView(memory.of(spec).image(false), baseLevel, levels, 0, 1);
  }

  ImageView attachment(BufferSpec spec, int level) {
    return image(spec, level, 1, true);
  }

  /** Converts whatever was last written in its other form. In a steady loop, that is nothing. */
  void acquire() {
    for (int i = 0; i < uses.size(); i++) {
      Use use = uses.get(i);
      if (use.image()) {
        use.storage().image(use.write());
      } else {
        use.storage().buffer(use.write());
      }
    }
  }

  /** Gives an entry point what the pipeline binds to the resources that it uses. */
  Bindings bind(EntryPoint entry, PipelineSpec pipeline) {
    Bindings bindings = new Bindings();
    for (Variable variable : entry.variables()) {
      if (variable.isResource() && entry.uses(variable)) {
        bindings.bind(
            variable,
            bound(variable, pipeline).stream()
                .map(binding -> descriptor(binding, variable.isWritableResource()))
                .toList());
      }
    }
    return bindings;
  }

  private static List<Binding> bound(Variable variable, PipelineSpec pipeline) {
    if (variable.storage() == StorageClass.PushConstant) {
      return pipeline.pushConstants == null
          ? List.of()
          : List.of(Binding.Bytes.whole(pipeline.pushConstants));
    }
    Decorations place = variable.decorations();
    return pipeline.bindings.getOrDefault(
        new Binding.Slot(place.get(Decoration.DescriptorSet, 0), place.get(Decoration.Binding, 0)),
        List.of());
  }

  private Descriptor descriptor(Binding binding, boolean write) {
    return switch (binding) {
      case Binding.Bytes bytes -> {
        Buffer buffer = buffer(bytes.buffer(), write);
        long offset = (long) bytes.offset() + bytes.dynamicOffset();
        Integer range = bytes.range();
        yield new Descriptor.BufferRange(
            buffer, offset, range != null ? range : buffer.size() - offset);
      }
      case Binding.Texels texels ->
          new Descriptor.TexelBuffer(
              buffer(texels.buffer(), write).whole(), texels.buffer().format());
      case Binding.Picture picture -> {
        ImageView view =
            image(
                picture.buffer(),
                picture.baseLevel(),
                picture.buffer().levels() - picture.baseLevel(),
                write);
        Sampler sampler = picture.sampler();
        yield sampler == null ? view : new Descriptor.Texture(view, sampler);
      }
      case Binding.Sampling sampling -> sampling.sampler();
    };
  }
}
