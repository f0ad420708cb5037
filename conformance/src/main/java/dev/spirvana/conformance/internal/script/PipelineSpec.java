package dev.spirvana.conformance.internal.script;

import dev.spirvana.resource.Format;
import dev.spirvana.source.Stage;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pipeline's shaders, resources, attachments and state. Only the parsers change it. */
public final class PipelineSpec {
  /** The width and the height of a framebuffer whose size is not given. */
  private static final int DEFAULT_SIZE = 250;

  public final String name;
  public final int line;
  public final boolean graphics;
  public final Map<Stage, Attached> shaders = new EnumMap<>(Stage.class);
  public final NavigableMap<Integer, Target> colors = new TreeMap<>();
  public final List<BufferSpec> resolves = new ArrayList<>();
  public final NavigableMap<Integer, VertexData> vertices = new TreeMap<>();
  public Map<Binding.Slot, List<Binding>> bindings = new HashMap<>();
  public @Nullable BufferSpec pushConstants;
  public @Nullable BufferSpec depthStencil;
  public @Nullable BufferSpec indices;
  public int width = DEFAULT_SIZE;
  public int height = DEFAULT_SIZE;
  public FixedState state = new FixedState();

  /** One entry point of a shader, with the bits of its specialization constants by id. */
  public record Attached(
      ShaderSpec shader, Stage stage, String entryPoint, Map<Integer, Long> specialization) {}

  /** The level of an image that is drawn into. */
  public record Target(BufferSpec buffer, int level) {}

  /** One vertex attribute. The offset and the stride are in bytes. */
  public record VertexData(
      BufferSpec buffer, Format format, int offset, int stride, boolean perInstance) {
    public static VertexData of(BufferSpec buffer) {
      return new VertexData(buffer, buffer.format(), 0, buffer.type().stride(), false);
    }
  }

  public PipelineSpec(String name, int line, boolean graphics) {
    this.name = name;
    this.line = line;
    this.graphics = graphics;
  }

  /** A copy that can be changed without changing this one. */
  public PipelineSpec derive(String newName, int newLine) {
    PipelineSpec copy = new PipelineSpec(newName, newLine, graphics);
    copy.shaders.putAll(shaders);
    copy.bindings.putAll(bindings);
    copy.colors.putAll(colors);
    copy.resolves.addAll(resolves);
    copy.vertices.putAll(vertices);
    copy.pushConstants = pushConstants;
    copy.depthStencil = depthStencil;
    copy.indices = indices;
    copy.width = width;
    copy.height = height;
    copy.state = state.copy();
    return copy;
  }

  /** Everything that is drawn into. */
  public List<Target> targets() {
    Stream<BufferSpec> others = Stream.concat(resolves.stream(), Stream.ofNullable(depthStencil));
    return Stream.concat(colors.values().stream(), others.map(buffer -> new Target(buffer, 0)))
        .toList();
  }
}
