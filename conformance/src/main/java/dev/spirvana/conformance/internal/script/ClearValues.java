package dev.spirvana.conformance.internal.script;

import java.util.List;

/** What a pipeline's attachments are cleared to. */
public record ClearValues(List<Double> color, float depth, int stencil) {
  public static final ClearValues DEFAULTS = new ClearValues(List.of(0.0, 0.0, 0.0, 0.0), 1, 0);

  public ClearValues withColor(List<Double> value) {
    return new ClearValues(value, depth, stencil);
  }

  public ClearValues withDepth(float value) {
    return new ClearValues(color, value, stencil);
  }

  public ClearValues withStencil(int value) {
    return new ClearValues(color, depth, value);
  }
}
