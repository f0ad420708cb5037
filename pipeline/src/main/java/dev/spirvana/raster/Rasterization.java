package dev.spirvana.raster;

/**
 * How primitives turn into fragments.
 *
 * @param discard whether primitives are dropped before they are rasterized
 */
public record Rasterization(
    PolygonMode polygonMode,
    CullMode cullMode,
    FrontFace frontFace,
    float lineWidth,
    boolean discard) {
  /** Filled, nothing culled, counter-clockwise in front, lines one pixel wide. */
  public static final Rasterization DEFAULT =
      new Rasterization(PolygonMode.FILL, CullMode.NONE, FrontFace.COUNTER_CLOCKWISE, 1, false);

  /** What is drawn of a triangle. */
  public enum PolygonMode {
    FILL,
    LINE,
    POINT
  }

  /** Which triangles are dropped. */
  public enum CullMode {
    NONE,
    FRONT,
    BACK,
    FRONT_AND_BACK
  }

  /** How the vertices of a front-facing triangle run in the picture. */
  public enum FrontFace {
    COUNTER_CLOCKWISE,
    CLOCKWISE
  }

  public Rasterization withPolygonMode(PolygonMode mode) {
    return new Rasterization(mode, cullMode, frontFace, lineWidth, discard);
  }

  public Rasterization withCulling(CullMode mode, FrontFace front) {
    return new Rasterization(polygonMode, mode, front, lineWidth, discard);
  }

  public Rasterization withLineWidth(float pixels) {
    return new Rasterization(polygonMode, cullMode, frontFace, pixels, discard);
  }
}
