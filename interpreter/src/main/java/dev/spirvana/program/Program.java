package dev.spirvana.program;

import dev.spirvana.model.EntryPoint;

/**
 * All that decides the code which an engine runs. Equal programs may share an {@link Executable}.
 */
public record Program(EntryPoint entry, Signature signature, Harness harness) {}
