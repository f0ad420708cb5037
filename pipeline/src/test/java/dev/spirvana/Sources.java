package dev.spirvana;

import dev.spirvana.spirv.Disassembler;

/** Shaders for tests, from the text after their version line. */
final class Sources {
  private Sources() {}

  static Shader glsl(String name, String body) {
    return glsl(name, body, EngineKind.INTERPRETER);
  }

  static Shader glsl(String name, String body, EngineKind engine) {
    return Shader.of(name, "#version 460\n" + body, Options.DEFAULTS.engine(engine));
  }

  /** The same shader as SPIR-V, less the lines of assembly that match a pattern. */
  static Shader without(String pattern, Shader shader) {
    String text = new Disassembler(shader.entryPoint().module().binary()).text();
    return Shader.of("test.spvasm", text.replaceAll("(?m)^.*(" + pattern + ").*\n", ""));
  }
}
