package dev.spirvana.raster.internal;

import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Scissor;

/**
 * The pixels from {@code left} and {@code top} up to, but not including, {@code right} and {@code
 * bottom}.
 */
record Box(int left, int top, int right, int bottom) {
  /** The pixels of a framebuffer that a viewport's scissor leaves. */
  static Box scissor(PipelineState state, int viewport, Framebuffer target) {
    Box whole = new Box(0, 0, target.width(), target.height());
    if (viewport >= state.scissors().size()) {
      return whole;
    }
    Scissor scissor = state.scissors().get(viewport);
    return whole.cut(
        scissor.x(),
        scissor.y(),
        (double) scissor.x() + scissor.width(),
        (double) scissor.y() + scissor.height());
  }

  /** Those of these pixels whose centres lie in a rectangle. */
  Box cut(double fromX, double fromY, double toX, double toY) {
    return new Box(
        Math.max(left, pixel(fromX)),
        Math.max(top, pixel(fromY)),
        Math.min(right, pixel(toX)),
        Math.min(bottom, pixel(toY)));
  }

  private static int pixel(double edge) {
    return (int) Math.ceil(edge - 0.5);
  }

  boolean contains(int x, int y) {
    return x >= left && x < right && y >= top && y < bottom;
  }
}
