package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.Binding;
import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Sampler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a pipeline's {@code BIND} commands. */
final class BindParser {
  private static final int MAX_BINDINGS = 512;

  private final Tokens tokens;
  private final Declarations declared;
  private final PipelineSpec pipeline;
  private final Map<String, Consumer<List<BufferSpec>>> uses = new HashMap<>();

  BindParser(Tokens tokens, Declarations declared, PipelineSpec pipeline) {
    this.tokens = tokens;
    this.declared = declared;
    this.pipeline = pipeline;
    uses.put("color", buffers -> color(only(buffers)));
    uses.put("depth_stencil", buffers -> pipeline.depthStencil = only(buffers));
    uses.put("resolve", buffers -> pipeline.resolves.add(only(buffers)));
    uses.put("push_constant", buffers -> pipeline.pushConstants = only(buffers));
    for (String kind : List.of("uniform", "storage")) {
      uses.put(kind, buffers -> bytes(buffers, false));
      uses.put(kind + "_dynamic", buffers -> bytes(buffers, true));
      uses.put(
          kind + "_texel_buffer",
          buffers -> bind(slot(), buffers.stream().map(Binding.Texels::new)));
    }
    uses.put("storage_image", buffers -> images(buffers, null));
    uses.put("sampled_image", buffers -> images(buffers, null));
    uses.put("combined_image_sampler", this::combined);
  }

  void read() {
    AmberParser.refuseRayTracing(tokens);
    Map<String, Runnable> kinds =
        Map.ofEntries(
            Map.entry("BUFFER", () -> buffers(false)),
            Map.entry("BUFFER_ARRAY", () -> buffers(true)),
            Map.entry("SAMPLER", () -> samplers(false)),
            Map.entry("SAMPLER_ARRAY", () -> samplers(true)));
    tokens.choose("what to bind", kinds).run();
  }

  private void buffers(boolean array) {
    List<BufferSpec> buffers = named("a buffer", declared.buffers, array, "AS");
    tokens.expect("AS");
    tokens.choose("a use", uses).accept(buffers);
  }

  private void samplers(boolean array) {
    List<Sampler> samplers = named("a sampler", declared.samplers, array, "DESCRIPTOR_SET");
    bind(slot(), samplers.stream().map(Binding.Sampling::new));
  }

  private <T> List<T> named(String what, Map<String, T> table, boolean array, String until) {
    List<T> all = new ArrayList<>();
    do {
      all.add(tokens.choose(what, table));
    } while (array && !tokens.peek().equals(until));
    return all;
  }

  private static BufferSpec only(List<BufferSpec> buffers) {
    if (buffers.size() > 1) {
      throw new InvalidInputException("only descriptors can be bound to a BUFFER_ARRAY");
    }
    return buffers.get(0);
  }

  private Binding.Slot slot() {
    tokens.expect("DESCRIPTOR_SET");
    int set = tokens.natural("a descriptor set");
    tokens.expect("BINDING");
    return new Binding.Slot(set, tokens.natural("a binding"));
  }

  private void bind(Binding.Slot slot, Stream<Binding> elements) {
    pipeline.bindings.put(slot, elements.toList());
    if (pipeline.bindings.size() > MAX_BINDINGS) {
      throw new InvalidInputException("a pipeline is limited to " + MAX_BINDINGS + " bindings");
    }
  }

  private void color(BufferSpec buffer) {
    int location = PipelineParser.location(tokens);
    pipeline.colors.put(location, new PipelineSpec.Target(buffer, baseLevel(List.of(buffer))));
  }

  private int baseLevel(List<BufferSpec> buffers) {
    int levels = buffers.stream().mapToInt(BufferSpec::levels).min().orElse(1);
    return tokens.accept("BASE_MIP_LEVEL")
        ? tokens.integer("one of the image's MIP_LEVELS", 0, levels - 1)
        : 0;
  }

  private void combined(List<BufferSpec> buffers) {
    tokens.expect("SAMPLER");
    images(buffers, tokens.choose("a sampler", declared.samplers));
  }

  private void images(List<BufferSpec> buffers, @Nullable Sampler sampler) {
    Binding.Slot slot = slot();
    int level = baseLevel(buffers);
    bind(slot, buffers.stream().map(buffer -> new Binding.Picture(buffer, level, sampler)));
  }

  private void bytes(List<BufferSpec> buffers, boolean dynamic) {
    Binding.Slot slot = slot();
    int count = buffers.size();
    if (dynamic) {
      tokens.expect("OFFSET");
    }
    int[] dynamicOffsets = dynamic ? offsets(count) : new int[count];
    int[] offsets = tokens.accept("DESCRIPTOR_OFFSET") ? offsets(count) : new int[count];
    boolean ranged = tokens.accept("DESCRIPTOR_RANGE");
    List<Binding> elements = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Integer range =
          ranged && !tokens.accept("-1") ? tokens.natural("a range for each buffer, or -1") : null;
      elements.add(new Binding.Bytes(buffers.get(i), offsets[i], range, dynamicOffsets[i]));
    }
    bind(slot, elements.stream());
  }

  private int[] offsets(int count) {
    return IntStream.range(0, count)
        .map(i -> tokens.natural("an offset for each buffer"))
        .toArray();
  }
}
