package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.ParsedScript;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.conformance.internal.script.ShaderSpec;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.SpirvReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads AmberScript. */
final class AmberParser {
  private static final Map<String, ShaderSources.Form> FORMS =
      Map.ofEntries(
          Map.entry("GLSL", ShaderSources.Form.GLSL),
          Map.entry("HLSL", ShaderSources.Form.HLSL),
          Map.entry("SPIRV-ASM", ShaderSources.Form.ASSEMBLY),
          Map.entry("SPIRV-HEX", ShaderSources.Form.HEX));
  private static final Set<String> RAY_TRACING =
      Set.of(
          "ray_generation",
          "any_hit",
          "closest_hit",
          "miss",
          "intersection",
          "callable",
          "raytracing",
          "ACCELERATION_STRUCTURE",
          "SHADER_GROUP",
          "SHADER_BINDING_TABLE");

  private final String file;
  private final Tokens tokens;
  private final DataFiles files;
  private final Declarations declared = new Declarations();
  private final ShaderSources sources = new ShaderSources();
  private final List<Command> commands = new ArrayList<>();
  private final Map<String, Runnable> statements = new HashMap<>();

  AmberParser(String file, Tokens tokens, DataFiles files) {
    this.file = file;
    this.tokens = tokens;
    this.files = files;
    AmberTypes types = new AmberTypes(tokens);
    BufferParser buffers = new BufferParser(tokens, types, files);
    new CommandParser(tokens, declared)
        .commands()
        .forEach((word, command) -> statements.put(word, () -> commands.add(command.get())));
    for (String word :
        List.of("DEVICE_FEATURE", "DEVICE_PROPERTY", "DEVICE_EXTENSION", "INSTANCE_EXTENSION")) {
      statements.put(word, () -> declared.require(tokens.word("a name")));
    }
    statements.put("BUFFER", () -> declare(buffers.parse(false)));
    statements.put("IMAGE", () -> declare(buffers.parse(true)));
    statements.put("STRUCT", types::struct);
    statements.put(
        "SAMPLER",
        () ->
            Declarations.declare(
                declared.samplers, "sampler", tokens.word("a name"), SamplerParser.parse(tokens)));
    statements.put(
        "VIRTUAL_FILE",
        () -> sources.addVirtualFile(tokens.word("a path"), tokens.textUntilEnd("VIRTUAL_FILE")));
    statements.put("SHADER", this::shader);
    statements.put("PIPELINE", this::pipeline);
    statements.put("DERIVE_PIPELINE", this::derivedPipeline);
    statements.put("SET", this::engineData);
  }

  /** Reads every statement. A failure is on the tokens' present line. */
  void read() {
    while (tokens.skipToWord()) {
      refuseRayTracing(tokens);
      tokens.choose("a command", statements).run();
      tokens.endLine();
    }
  }

  static void refuseRayTracing(Tokens tokens) {
    if (RAY_TRACING.contains(tokens.peek())) {
      throw new UnsupportedFeatureException("ray tracing is not supported: " + tokens.peek());
    }
  }

  /** Settles what only the whole script decides. */
  ParsedScript finish() {
    for (PipelineSpec pipeline : declared.pipelines.values()) {
      if (pipeline.graphics && pipeline.colors.isEmpty()) {
        addDefaultTarget(pipeline);
      }
    }
    declared.pipelines.values().forEach(this::checkTargets);
    commands.forEach(AmberParser::sizeCopies);
    return declared.finish(file, commands);
  }

  private void addDefaultTarget(PipelineSpec pipeline) {
    PipelineSpec.Target target = new PipelineSpec.Target(declared.defaultTarget(pipeline.line), 0);
    BufferSpec.Extent extent = Declarations.extent(pipeline, target);
    BufferSpec depth = pipeline.depthStencil;
    boolean sameSamples = depth == null || depth.samples() == target.buffer().samples();
    // A pipeline that cannot share the default attachment does without.
    if (sameSamples && (target.buffer().count() == 0 || target.buffer().extent().equals(extent))) {
      target.buffer().setExtent(extent);
      pipeline.colors.put(0, target);
    }
  }

  private void checkTargets(PipelineSpec pipeline) {
    for (PipelineSpec.Target target : pipeline.targets()) {
      if (!target.buffer().extent().equals(Declarations.extent(pipeline, target))) {
        throw new InvalidInputException(
            "%s:%d: pipeline '%s' draws %d x %d pixels into '%s', which a later pipeline makes %s; give both the same FRAMEBUFFER_SIZE"
                .formatted(
                    file,
                    pipeline.line,
                    pipeline.name,
                    pipeline.width,
                    pipeline.height,
                    target.buffer().name(),
                    target.buffer().extent()));
      }
    }
  }

  /** The destination of a copy takes the size of its source. */
  private static void sizeCopies(Command command) {
    if (command instanceof Command.Repeat repeat) {
      repeat.body().forEach(AmberParser::sizeCopies);
    } else if (command instanceof Command.Copy copy) {
      int stride = copy.to().type().stride();
      if (stride == copy.from().type().stride()) {
        copy.to().setExtent(copy.from().extent());
      } else if (copy.to().bytes() != copy.from().bytes()) {
        copy.to()
            .setCount(
                (int) Math.min(Integer.MAX_VALUE, (copy.from().bytes() + stride - 1) / stride));
      }
    }
  }

  private void declare(BufferSpec buffer) {
    Declarations.declare(declared.buffers, "buffer", buffer.name(), buffer);
  }

  private void shader() {
    int line = tokens.line();
    refuseRayTracing(tokens);
    Stage stage =
        tokens.accept("multi") ? null : tokens.constant("multi or a stage", Stage.class, "");
    String name = tokens.word("the shader's name");
    Declarations.declare(
        declared.shaders, "shader", name, new ShaderSpec(name, line, stage, spirv(stage)));
  }

  private Supplier<int[]> spirv(@Nullable Stage stage) {
    if (tokens.accept("OPENCL-C")) {
      throw new UnsupportedFeatureException("OPENCL-C shaders are not supported");
    } else if (stage == Stage.VERTEX && tokens.accept("PASSTHROUGH")) {
      return ShaderSources.passthrough();
    }
    ShaderSources.Form form =
        tokens.accept("SPIRV-BIN") ? null : tokens.choose("SPIRV-BIN or a language", FORMS);
    Integer version =
        tokens.accept("TARGET_ENV")
            ? ShaderSources.spirvMinorVersion(tokens.word("a target environment"))
            : null;
    if (form == null) {
      tokens.expect("FILE");
      String name = tokens.word("a file name");
      byte[] bytes = files.bytes(name);
      return () -> SpirvReader.read(bytes, name).words();
    }
    return sources.spirv(form, shaderText(), stage, version);
  }

  private ShaderSources.Excerpt shaderText() {
    if (tokens.accept("FILE")) {
      return ShaderSources.Excerpt.of(files.text(tokens.word("a file name")));
    } else if (tokens.accept("VIRTUAL_FILE")) {
      return ShaderSources.Excerpt.of(sources.virtualFile(tokens.word("a path")));
    }
    tokens.endLine();
    return new ShaderSources.Excerpt(file, tokens.line(), tokens.textUntilEnd("SHADER"));
  }

  private void pipeline() {
    refuseRayTracing(tokens);
    boolean graphics =
        tokens.choose("the kind of pipeline", Map.of("graphics", true, "compute", false));
    pipelineBody(new PipelineSpec(tokens.word("the pipeline's name"), tokens.line(), graphics));
  }

  private void derivedPipeline() {
    String name = tokens.word("the pipeline's name");
    tokens.expect("FROM");
    pipelineBody(tokens.choose("a pipeline", declared.pipelines).derive(name, tokens.line()));
  }

  private void pipelineBody(PipelineSpec pipeline) {
    tokens.endLine();
    Declarations.declare(declared.pipelines, "pipeline", pipeline.name, pipeline);
    new PipelineParser(tokens, declared, pipeline).read();
  }

  /** Nothing here waits on a fence: a shader that never ends is stopped by the step limit. */
  private void engineData() {
    tokens.expect("ENGINE_DATA");
    tokens.expect("fence_timeout_ms");
    tokens.bits("a number of milliseconds");
  }
}
