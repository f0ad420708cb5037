package dev.spirvana.jit.internal.graph;

import dev.spirvana.model.Block;

/**
 * A loop of the shader, for the step limit.
 *
 * @param iterations how often an unrolled loop went round
 */
public record SourceLoop(Block header, int iterations) {}
