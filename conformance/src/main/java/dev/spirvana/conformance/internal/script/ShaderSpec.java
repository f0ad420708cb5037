package dev.spirvana.conformance.internal.script;

import dev.spirvana.source.Stage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A shader as a script declares it.
 *
 * @param stage null for a module of several stages
 * @param spirv compiles or assembles it, each time that it is asked
 */
public record ShaderSpec(String name, int line, @Nullable Stage stage, Supplier<int[]> spirv) {}
