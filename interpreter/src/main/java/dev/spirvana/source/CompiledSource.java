package dev.spirvana.source;

import java.util.List;
import java.util.Map;

/**
 * A SPIR-V module for Vulkan, and what the runtime must know about its source. Every name in the
 * module is the user's own, whatever the compiler had to call it. Loose uniforms are the members of
 * a nameless block of type {@code gl_DefaultUniformBlock}, where a {@code bool} is a {@code uint}.
 *
 * @param words the module, which the caller owns
 * @param entryPoint the name of its one entry point
 * @param uniformDefaults the values that loose uniforms have until they are set, by name. A scalar
 *     is a {@link Number} (0 or 1 for a {@code bool}); a vector, array or matrix is a {@link List}
 *     of components, elements or columns; a struct is a {@link Map} by member name.
 * @param files the source and the files that it included, named as the module's lines name them
 */
@SuppressWarnings("ArrayRecordComponent") // Modules are large, and are handed over, not compared.
public record CompiledSource(
    int[] words,
    Stage stage,
    String entryPoint,
    Language language,
    Map<String, Object> uniformDefaults,
    List<Source> files) {}
