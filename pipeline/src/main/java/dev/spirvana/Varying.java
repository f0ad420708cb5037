package dev.spirvana;

/**
 * A fragment shader's input that changes across the picture, so that it has derivatives. Each part
 * is a value of the input's type; only 32-bit floats change.
 *
 * @param value at the pixel that runs; in a render, at the pixel where {@code gl_FragCoord.xy} is
 *     0.5
 * @param dx what {@code dFdx} gives
 * @param dy what {@code dFdy} gives
 */
public record Varying(Object value, Object dx, Object dy) {}
