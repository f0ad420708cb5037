package dev.spirvana.conformance.internal.parse;

import dev.spirvana.batch.Batch;
import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.conformance.internal.script.ShaderSpec;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.source.Stage;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Reads the body of one AmberScript pipeline. */
final class PipelineParser {

  static final int MAX_LOCATION = 255;

  private final Tokens tokens;
  private final Declarations declared;
  private final PipelineSpec pipeline;
  private final Map<String, Runnable> statements = new HashMap<>();

  PipelineParser(Tokens tokens, Declarations declared, PipelineSpec pipeline) {
    this.tokens = tokens;
    this.declared = declared;
    this.pipeline = pipeline;
    statements.putAll(new StateParser(tokens, pipeline.state).statements());
    statements.put("ATTACH", this::attach);
    statements.put("BIND", new BindParser(tokens, declared, pipeline)::read);
    statements.put("VERTEX_DATA", this::vertexData);
    statements.put("INDEX_DATA", () -> pipeline.indices = buffer());
    statements.put("FRAMEBUFFER_SIZE", () -> framebufferSize(tokens, pipeline));
    statements.put("SUBGROUP", this::subgroup);
    statements.put(
        "SHADER_OPTIMIZATION",
        () ->
            refuse(
                "SHADER_OPTIMIZATION is not supported; remove it, or optimize the shader beforehand"));
    statements.put(
        "COMPILE_OPTIONS", () -> refuse("COMPILE_OPTIONS is for OpenCL C, which is not supported"));
    statements.put("SET", () -> refuse("SET KERNEL is for OpenCL C, which is not supported"));
  }

  void read() {
    while (tokens.inBlock("pipeline " + Tokens.quote(pipeline.name))) {
      AmberParser.refuseRayTracing(tokens);
      tokens.choose("END or a pipeline command", statements).run();
      tokens.endLine();
    }
    Stage needed = pipeline.graphics ? Stage.VERTEX : Stage.COMPUTE;
    if (!pipeline.shaders.containsKey(needed)) {
      throw new InvalidInputException(
          "pipeline "
              + Tokens.quote(pipeline.name)
              + " needs a "
              + needed.label()
              + " shader; ATTACH one");
    }
    Declarations.sizeTargets(pipeline);
  }

  private static void refuse(String message) {
    throw new UnsupportedFeatureException(message);
  }

  static void framebufferSize(Tokens tokens, PipelineSpec pipeline) {
    pipeline.width = tokens.integer("the width", 1, Image.MAX_EXTENT / 2);
    pipeline.height = tokens.integer("the height", 1, Image.MAX_EXTENT / 2);
  }

  static int location(Tokens tokens) {
    tokens.expect("LOCATION");
    return tokens.integer("a location", 0, MAX_LOCATION);
  }

  private BufferSpec buffer() {
    return tokens.choose("a buffer", declared.buffers);
  }

  private void attach() {
    ShaderSpec shader = tokens.choose("a shader", declared.shaders);
    Stage stage =
        tokens.accept("TYPE") ? tokens.constant("a stage", Stage.class, "") : shader.stage();
    if (stage == null) {
      throw tokens.unexpected("the TYPE of a multi shader");
    } else if (pipeline.graphics == (stage == Stage.COMPUTE)) {
      throw new InvalidInputException(
          "a "
              + stage.label()
              + " shader cannot be attached to a "
              + (pipeline.graphics ? "graphics" : "compute")
              + " pipeline");
    }
    String entryPoint =
        tokens.accept("ENTRY_POINT") ? tokens.word("the entry point's name") : "main";
    Map<Integer, Long> constants = new HashMap<>();
    while (tokens.accept("SPECIALIZE")) {
      int id = tokens.natural("a constant's id");
      tokens.expect("AS");
      Type.Scalar type = AmberTypes.scalar(tokens.word("a scalar type"));
      constants.put(id, Numbers.bits(type, tokens.word("the constant's value")));
    }
    pipeline.shaders.put(
        stage, new PipelineSpec.Attached(shader, stage, entryPoint, Map.copyOf(constants)));
  }

  private void vertexData() {
    BufferSpec buffer = buffer();
    int location = location(tokens);
    DataType type = buffer.type();
    int offset = 0;
    int stride = 0;
    boolean perInstance = false;
    while (!tokens.atEndOfLine()) {
      if (tokens.accept("RATE")) {
        perInstance = tokens.choose("a rate", Map.of("vertex", false, "instance", true));
      } else if (tokens.accept("FORMAT")) {
        type = DataType.of(Format.named(tokens.word("a format")));
      } else if (tokens.accept("OFFSET")) {
        offset = tokens.natural("a number of bytes");
      } else if (tokens.accept("STRIDE")) {
        stride = tokens.integer("a number of bytes", 1, DataType.MAX_BYTES);
      } else {
        throw tokens.unexpected("RATE, FORMAT, OFFSET or STRIDE");
      }
    }
    Format format = Objects.requireNonNullElseGet(type.format(), buffer::format);
    pipeline.vertices.put(
        location,
        new PipelineSpec.VertexData(
            buffer, format, offset, stride == 0 ? type.stride() : stride, perInstance));
  }

  /** Subgroups have one size, and are as full as the workgroup lets them be. */
  private void subgroup() {
    tokens.choose("a shader", declared.shaders);
    Runnable either = () -> StateParser.onOrOff(tokens);
    Map<String, Runnable> options =
        Map.of(
            "FULLY_POPULATED", either, "VARYING_SIZE", either, "REQUIRED_SIZE", this::requiredSize);
    while (tokens.inBlock("SUBGROUP")) {
      tokens.choose("END or an option", options).run();
    }
  }

  private void requiredSize() {
    if (!tokens.accept("MIN") && !tokens.accept("MAX")) {
      int size = tokens.integer("MIN, MAX or a size", 1, 128);
      if (size != Batch.SUBGROUP) {
        refuse(
            "REQUIRED_SIZE "
                + size
                + " is not supported: subgroups always have "
                + Batch.SUBGROUP
                + " invocations");
      }
    }
  }
}
