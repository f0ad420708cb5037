package dev.spirvana.raster;

/** The pixels that a draw may touch. */
public record Scissor(int x, int y, int width, int height) {}
