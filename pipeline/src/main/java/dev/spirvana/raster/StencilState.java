package dev.spirvana.raster;

import dev.spirvana.resource.CompareOp;

/**
 * The stencil test. Without a stencil attachment, every fragment passes. Points and lines face the
 * front.
 */
public record StencilState(Face front, Face back) {
  public static final StencilState OFF = both(Face.OFF);

  /** What becomes of the stored value, in Vulkan's order. */
  public enum Action {
    KEEP,
    ZERO,
    REPLACE,
    INCREMENT_AND_CLAMP,
    DECREMENT_AND_CLAMP,
    INVERT,
    INCREMENT_AND_WRAP,
    DECREMENT_AND_WRAP
  }

  /** The test for primitives that face one way. */
  public record Face(
      Action fail,
      Action pass,
      Action depthFail,
      CompareOp compare,
      int compareMask,
      int writeMask,
      int reference) {
    /** Passes, and changes nothing. */
    public static final Face OFF =
        new Face(Action.KEEP, Action.KEEP, Action.KEEP, CompareOp.ALWAYS, 0xff, 0xff, 0);
  }

  public static StencilState both(Face face) {
    return new StencilState(face, face);
  }
}
