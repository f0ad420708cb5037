package dev.spirvana.jit.internal.kernel;

/**
 * How a load's indices nearly always run.
 *
 * @param slope by how much they rise from lane to lane: 1 or 0
 * @param lanes for how many lanes on end, from a multiple of that number
 */
public record LoadPattern(int slope, int lanes) {}
