package dev.spirvana.raster;

import dev.spirvana.batch.Batch;
import dev.spirvana.program.Program;
import java.util.List;
import java.util.Map;

/**
 * Watches one pixel or vertex of a draw; see {@link GraphicsPipeline#draw(Framebuffer, Draw,
 * Probe)}. All calls come from the drawing thread.
 */
public interface Probe {
  /** What is watched. */
  sealed interface Target {}

  /** A sample of a pixel; sample 0 without multisampling. */
  record Pixel(int x, int y, int sample, int layer) implements Target {}

  /** The vertex shader's invocations with this VertexIndex and InstanceIndex. */
  record Vertex(int index, int instance) implements Target {}

  /**
   * What became of a primitive at the watched pixel. Without sample shading, WRITTEN means that
   * some sample of the pixel was written.
   */
  enum Outcome {
    CLIPPED,
    CULLED,
    NOT_COVERED,
    SCISSORED,
    STENCIL_FAILED,
    DEPTH_FAILED,
    DISCARDED,
    WRITTEN
  }

  /**
   * One step in a pixel's history.
   *
   * @param primitive counts the draw's primitives from 0, through all instances
   * @param overlaps whether it lies over the pixel before any culling and clipping; true too for a
   *     point or line that is culled or clipped, and for a position that is not finite
   * @param depth the fragment's; NaN if there was none
   * @param before the sample's contents
   */
  record Event(
      long primitive,
      Outcome outcome,
      boolean overlaps,
      float depth,
      Contents before,
      Contents after) {}

  /**
   * What the attachments hold at a sample.
   *
   * @param colors the four components of each colour attachment, by location
   * @param depth NaN without a depth attachment
   * @param stencil -1 without a stencil attachment
   */
  record Contents(Map<Integer, List<Double>> colors, float depth, int stencil) {}

  Target target();

  /** Called first, ahead of {@link #target}. */
  default void beforeDraw(Framebuffer framebuffer, PipelineState state) {}

  /**
   * The next batch that the engine runs holds the watched invocation in {@code lane}. A fragment
   * that fails an early test is announced too, but the harness switches its lane off or makes it a
   * helper.
   *
   * @param primitive as in {@link Event}; -1 for a vertex
   */
  default void beforeBatch(Program program, Batch batch, int lane, long primitive) {}

  /** The batch that {@link #beforeBatch} announced has run. */
  default void afterBatch() {}

  /** Called for each primitive of the draw in order, if a pixel is watched. */
  default void record(Event event) {}
}
