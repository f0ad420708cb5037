package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.conformance.internal.script.ParsedScript;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.conformance.internal.script.ShaderSpec;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Sampler;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What a script has declared so far, by name. */
final class Declarations {
  /** The colour attachment of the pipelines that name none. */
  static final String DEFAULT_TARGET = "framebuffer";

  private static final int MAX_NAMES = 4096;
  private static final Pattern LACKING =
      Pattern.compile(
          "ray_?(tracing|query)|acceleration_?structure|sparse|residency|texture_?compression|cooperative|mesh_?shader",
          Pattern.CASE_INSENSITIVE);

  final Map<String, ShaderSpec> shaders = new LinkedHashMap<>();
  final Map<String, BufferSpec> buffers = new LinkedHashMap<>();
  final Map<String, Sampler> samplers = new HashMap<>();
  final Map<String, PipelineSpec> pipelines = new LinkedHashMap<>();
  private final Set<String> requirements = new HashSet<>();

  static <T> void declare(Map<String, T> table, String kind, String name, T value) {
    if (table.size() == MAX_NAMES) {
      throw new InvalidInputException("a script is limited to " + MAX_NAMES + " " + kind + "s");
    } else if (table.putIfAbsent(name, value) != null) {
      throw new InvalidInputException(
          "there is already a " + kind + " named " + Tokens.quote(name));
    }
  }

  /** Notes a device feature, property or extension. What shaders need is checked when they load. */
  void require(String name) {
    if (LACKING.matcher(name).find()) {
      throw new UnsupportedFeatureException(
          "the script requires " + Tokens.quote(name) + ", which is not supported");
    }
    requirements.add(name);
  }

  BufferSpec defaultTarget(int line) {
    return buffers.computeIfAbsent(
        DEFAULT_TARGET, name -> new BufferSpec(name, line, DataType.of(Format.B8G8R8A8_UNORM)));
  }

  /** Gives a pipeline's attachments the size of its framebuffer. */
  static void sizeTargets(PipelineSpec pipeline) {
    for (PipelineSpec.Target target : pipeline.targets()) {
      target.buffer().setExtent(extent(pipeline, target));
    }
  }

  /** The extent of the whole image, of which a level is drawn into. */
  static BufferSpec.Extent extent(PipelineSpec pipeline, PipelineSpec.Target target) {
    BufferSpec.Extent known = target.buffer().extent();
    int level = target.level();
    boolean fits =
        Math.max(1, known.width() >> level) == pipeline.width
            && Math.max(1, known.height() >> level) == pipeline.height;
    return fits && known.count() > 0
        ? known
        : new BufferSpec.Extent(pipeline.width << level, pipeline.height << level, 1);
  }

  ParsedScript finish(String file, List<Command> commands) {
    return new ParsedScript(
        file,
        Set.copyOf(requirements),
        List.copyOf(shaders.values()),
        Map.copyOf(buffers),
        List.copyOf(pipelines.values()),
        List.copyOf(commands));
  }
}
