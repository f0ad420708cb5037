package dev.spirvana.conformance.internal.run;

import dev.spirvana.conformance.internal.script.ParsedScript;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.conformance.internal.script.ShaderSpec;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Limits;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.semantics.Loader;
import dev.spirvana.spirv.Binary;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** A script's shaders: each is compiled once, and loaded once for each way that it is attached. */
final class Shaders {

  private final Limits limits;
  private final Map<ShaderSpec, int[]> compiled = new HashMap<>();
  private final Map<PipelineSpec.Attached, Loaded> loaded = new HashMap<>();

  /** An entry point, and how long it took to load from SPIR-V. */
  record Loaded(EntryPoint entry, long nanos) {}

  /** Compiles every shader, attached or not. */
  Shaders(ParsedScript script, Limits limits) {

    this.limits = limits;
    for (ShaderSpec shader : script.shaders()) {
      try {
        compiled.put(shader, shader.spirv().get());
      } catch (InvalidInputException e) {
        // A compiler's message may name the script's line already.
        boolean placed = e.getMessage().matches("(?s)" + Pattern.quote(script.file()) + ":\\d.*");
        throw placed ? e : e.at(script.place(shader.line()));
      }
    }
  }

  Loaded load(PipelineSpec.Attached attached) {
    return loaded.computeIfAbsent(attached, this::loadAnew);
  }

  void unload() {
    loaded.clear();
  }

  private Loaded loadAnew(PipelineSpec.Attached attached) {
    ShaderSpec shader = attached.shader();
    long start = System.nanoTime();
    String name = "shader '" + shader.name() + "' (line " + shader.line() + ")";
    ShaderModule module =
        Loader.load(
            name,
            Binary.of(Objects.requireNonNull(compiled.get(shader))),
            attached.specialization(),
            limits);
    for (EntryPoint entry : module.entryPoints()) {
      if (entry.stage() == attached.stage() && entry.name().equals(attached.entryPoint())) {
        return new Loaded(entry, System.nanoTime() - start);
      }
    }
    throw new InvalidInputException(
        "%s has no %s entry point named '%s', only %s"
            .formatted(
                name,
                attached.stage().label(),
                attached.entryPoint(),
                module.entryPoints().stream()
                    .map(entry -> entry.stage().label() + " '" + entry.name() + "'")
                    .toList()));
  }
}
