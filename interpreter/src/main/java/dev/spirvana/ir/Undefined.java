package dev.spirvana.ir;

/**
 * (value, condition): the value, which the specification leaves undefined where the condition
 * holds. Only a builder that {@linkplain Builder#tracksUndefined tracks} such values keeps it.
 *
 * @param reason such as "integer division by zero"
 */
public record Undefined(String reason) implements Operation {}
