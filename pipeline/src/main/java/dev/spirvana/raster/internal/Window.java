package dev.spirvana.raster.internal;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.raster.Conventions;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Viewport;
import java.util.List;

/**
 * A viewport and its scissor: a position on the screen is {@code scale * clip / w + offset}.
 *
 * @param inViewport the pixels of {@code scissor} that are in the viewport; only points reach past
 *     them
 */
record Window(
    double scaleX,
    double offsetX,
    double scaleY,
    double offsetY,
    double scaleZ,
    double offsetZ,
    Box scissor,
    Box inViewport) {
  private static final int MAX_VIEWPORTS = 1 << (Facet.LAYER_SHIFT - Facet.VIEWPORT_SHIFT);

  static List<Viewport> viewports(PipelineState state, Framebuffer target) {
    if (state.viewports().size() > MAX_VIEWPORTS) {
      throw new InvalidInputException(
          "a pipeline has at most "
              + MAX_VIEWPORTS
              + " viewports, not "
              + state.viewports().size());
    }
    return state.viewports().isEmpty()
        ? List.of(Viewport.of(0, 0, target.width(), target.height()))
        : state.viewports();
  }

  static Window of(Viewport view, Box scissor, Conventions conventions) {
    double range = (double) view.maxDepth() - view.minDepth();
    double scaleZ = conventions == Conventions.OPENGL ? range / 2 : range;
    double otherY = (double) view.y() + view.height();
    Box inViewport =
        scissor.cut(
            view.x(),
            Math.min(view.y(), otherY),
            (double) view.x() + view.width(),
            Math.max(view.y(), otherY));
    return new Window(
        view.width() / 2.0,
        view.x() + view.width() / 2.0,
        view.height() / 2.0,
        view.y() + view.height() / 2.0,
        scaleZ,
        view.minDepth() + (range - scaleZ),
        scissor,
        inViewport);
  }
}
