package dev.spirvana.raster;

import dev.spirvana.resource.CompareOp;
import org.jspecify.annotations.Nullable;

/**
 * The depth test and what precedes it. Without a depth attachment, every fragment passes.
 *
 * @param write takes effect only with {@code test}
 * @param clamp whether depths are clamped to the viewport's range, in place of clipping near and
 *     far
 * @param bounds the range that the stored depth must lie in, if any
 * @param unrestricted whether a floating-point attachment takes depths outside 0 to 1
 */
public record DepthState(
    boolean test,
    boolean write,
    CompareOp compare,
    boolean clamp,
    Bias bias,
    @Nullable Bounds bounds,
    boolean unrestricted) {
  public static final DepthState OFF = of(false, false, CompareOp.ALWAYS);

  /** Keeps the nearest fragment. */
  public static final DepthState LESS = of(true, true, CompareOp.LESS);

  /**
   * An offset to the depths of triangles.
   *
   * @param constant in the smallest steps of the attachment
   * @param clamp the largest offset or, if negative, the smallest; 0 for no limit
   * @param slope times the greatest change of depth from one pixel to the next
   */
  public record Bias(float constant, float clamp, float slope) {
    public static final Bias NONE = new Bias(0, 0, 0);
  }

  /** A range of depths, with both ends. */
  public record Bounds(float min, float max) {}

  public static DepthState of(boolean test, boolean write, CompareOp compare) {
    return new DepthState(test, write, compare, false, Bias.NONE, null, false);
  }

  public DepthState withClamp(boolean on) {
    return new DepthState(test, write, compare, on, bias, bounds, unrestricted);
  }

  public DepthState withBias(Bias offset) {
    return new DepthState(test, write, compare, clamp, offset, bounds, unrestricted);
  }

  public DepthState withBounds(float min, float max) {
    return new DepthState(test, write, compare, clamp, bias, new Bounds(min, max), unrestricted);
  }

  public DepthState withUnrestricted(boolean on) {
    return new DepthState(test, write, compare, clamp, bias, bounds, on);
  }
}
