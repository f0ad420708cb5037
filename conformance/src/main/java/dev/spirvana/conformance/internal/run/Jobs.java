package dev.spirvana.conformance.internal.run;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.ClearValues;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.ParsedScript;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.device.Device;
import dev.spirvana.device.Dispatch;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Executable;
import dev.spirvana.raster.Attachments;
import dev.spirvana.raster.Draw;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.GraphicsPipeline;
import dev.spirvana.raster.Probe;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.raster.VertexAttribute;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.ImageView;
import dev.spirvana.source.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the dispatches, draws and clears of a script. */
record Jobs(ParsedScript script, Shaders shaders, Memory memory, Consumer<String> messages) {
  Job build(Command.Run command, Device device, @Nullable Probe probe) {
    return command instanceof Command.Compute compute
        ? compute(compute, device)
        : draw(List.of((Command.Draw) command), device, probe);
  }

  private Job compute(Command.Compute command, Device device) {
    Shaders.Loaded shader =
        shaders.load(Objects.requireNonNull(command.pipeline().shaders.get(Stage.COMPUTE)));
    Uses uses = new Uses(memory);
    Bindings bindings = uses.bind(shader.entry(), command.pipeline());
    long start = System.nanoTime();
    Dispatch dispatch = new Dispatch(device, shader.entry(), bindings, messages);
    long built = System.nanoTime() - start + shader.nanos();
    return new Job(
        uses,
        () -> dispatch.run(command.x(), command.y(), command.z()),
        built,
        () -> dispatch.executable().tier());
  }

  /** The draws are {@linkplain Command.Draw#sharesPipelineWith of one pipeline}. */
  Job draw(List<Command.Draw> commands, Device device, @Nullable Probe probe) {
    Command.Draw command = commands.get(0);
    PipelineSpec spec = command.pipeline();
    Uses uses = new Uses(memory);
    List<Shaders.Loaded> loaded =
        spec.shaders.values().stream()
            .filter(attached -> attached.stage() != Stage.COMPUTE)
            .map(shaders::load)
            .toList();
    List<ShaderStage> stages =
        loaded.stream()
            .map(shader -> new ShaderStage(shader.entry(), uses.bind(shader.entry(), spec)))
            .toList();
    List<VertexAttribute> attributes = new ArrayList<>();
    List<Buffer> vertexBuffers = new ArrayList<>();
    command
        .vertices()
        .forEach((location, data) -> {
          attributes.add(
              new VertexAttribute(
                  location,
                  vertexBuffers.size(),
                  data.format(),
                  data.offset(),
                  data.stride(),
                  data.perInstance() ? 1 : 0));
          vertexBuffers.add(uses.buffer(data.buffer(), false));
        });
    BufferSpec indexData = command.indexed() ? spec.indices : null;
    Draw.Indices indices =
        indexData == null
            ? null
            : new Draw.Indices(
                uses.buffer(indexData, false), 0, indexData.type().scalarOf(0).width() / 8, 0);
    List<Draw> draws = commands.stream().map(own -> toDraw(own, vertexBuffers, indices)).toList();
    Framebuffer target = framebuffer(spec, uses);
    Runnable resolve = resolve(spec, target, uses, device);
    boolean unrestricted = script.requirements().contains("VK_EXT_depth_range_unrestricted");

    long start = System.nanoTime();
    GraphicsPipeline pipeline =
        new GraphicsPipeline(
            device,
            stages,
            spec.state.toBuilder(unrestricted)
                .attributes(attributes)
                .topology(command.topology())
                .build(),
            messages);
    long built = System.nanoTime() - start + loaded.stream().mapToLong(Shaders.Loaded::nanos).sum();
    Runnable work =
        () -> {
          if (probe == null) {
            pipeline.draw(target, draws);
          } else {
            draws.forEach(draw -> pipeline.draw(target, draw, probe));
          }
          resolve.run();
        };
    return new Job(
        uses,
        work,
        built,
        () ->
            pipeline.executables().values().stream()
                .reduce((first, last) -> last)
                .map(Executable::tier)
                .orElse("none"));
  }

  /** With indices, a command's first vertex is what is added to each. */
  private static Draw toDraw(
      Command.Draw command, List<Buffer> vertexBuffers, Draw.@Nullable Indices indices) {
    return new Draw(
        indices == null ? command.first() : 0,
        command.count(),
        command.firstInstance(),
        command.instances(),
        vertexBuffers,
        indices == null
            ? null
            : new Draw.Indices(indices.buffer(), 0, indices.bytes(), command.first()));
  }

  /** What clears a pipeline's attachments to given values. */
  Consumer<ClearValues> clear(PipelineSpec spec, Device device) {
    Uses uses = new Uses(memory);
    Framebuffer target = framebuffer(spec, uses);
    Runnable resolve = resolve(spec, target, uses, device);
    return values -> {
      uses.acquire();
      List<Double> color = values.color();
      for (ImageView view : target.colors().values()) {
        Attachments.clear(view, color.get(0), color.get(1), color.get(2), color.get(3));
      }
      ImageView depthStencil = target.depthStencil();
      if (depthStencil != null) {
        Attachments.clearDepth(depthStencil, values.depth());
        Attachments.clearStencil(depthStencil, values.stencil());
      }
      resolve.run();
    };
  }

  private static Framebuffer framebuffer(PipelineSpec spec, Uses uses) {
    Map<Integer, ImageView> colors = new HashMap<>();
    spec.colors.forEach((location, target) ->
        colors.put(location, uses.attachment(target.buffer(), target.level())));
    ImageView depthStencil =
        spec.depthStencil == null ? null : uses.attachment(spec.depthStencil, 0);
    int samples =
        spec.targets().stream().mapToInt(target -> target.buffer().samples()).max().orElse(1);
    return new Framebuffer(spec.width, spec.height, 1, samples, colors, depthStencil, List.of(), 0);
  }

  /** Resolve targets take the multisampled attachments in turn, the depth last. */
  private static Runnable resolve(PipelineSpec spec, Framebuffer target, Uses uses, Device device) {
    List<ImageView> sources =
        Stream.concat(target.colors().values().stream(), Stream.ofNullable(target.depthStencil()))
            .filter(view -> view.image().samples() > 1)
            .toList();
    if (spec.resolves.size() > sources.size()) {
      throw new InvalidInputException(
          "pipeline '" + spec.name + "' has more resolve targets than multisampled attachments");
    }
    List<ImageView> destinations =
        spec.resolves.stream().map(buffer -> uses.attachment(buffer, 0)).toList();
    return () -> {
      for (int i = 0; i < destinations.size(); i++) {
        Attachments.resolve(device, sources.get(i), destinations.get(i));
      }
    };
  }
}
