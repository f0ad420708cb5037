package dev.spirvana.raster;

import java.util.Optional;

/**
 * What became of a draw's primitives and fragments. No count depends on the engine or the threads.
 *
 * @param primitives the points, lines and triangles that the last geometry stage gave
 * @param clipped those wholly outside the view volume or a clip distance, or with a position that
 *     is not finite
 * @param culled those dropped for the way that they face or for a cull distance
 * @param fragments the pixels (or, with sample shading, samples) that the others cover, once for
 *     each primitive
 * @param stencilFailed fragments of which no sample passed, and at least one failed the stencil
 *     test
 * @param depthFailed fragments of which no sample passed the depth and depth bounds tests
 * @param discarded fragments that the shader, the sample mask or alpha-to-coverage dropped
 */
public record DrawStatistics(
    long primitives,
    long clipped,
    long culled,
    long fragments,
    long stencilFailed,
    long depthFailed,
    long discarded) {
  public static final DrawStatistics ZERO = new DrawStatistics(0, 0, 0, 0, 0, 0, 0);

  /** The fragments that passed every test, including those that later ones hide. */
  public long shaded() {
    return fragments - stencilFailed - depthFailed - discarded;
  }

  public DrawStatistics plus(DrawStatistics other) {
    return new DrawStatistics(
        primitives + other.primitives,
        clipped + other.clipped,
        culled + other.culled,
        fragments + other.fragments,
        stencilFailed + other.stencilFailed,
        depthFailed + other.depthFailed,
        discarded + other.discarded);
  }

  /** The main reason why nothing was drawn, with a way out; empty if something was. */
  public Optional<String> whyEmpty() {
    if (shaded() > 0) {
      return Optional.empty();
    }
    return Optional.of(fragments > 0 ? whyNoFragmentPassed() : whyNoFragments());
  }

  private String whyNoFragments() {
    if (primitives == 0) {
      return "the draw made no primitives: check its vertex count, its topology and any tessellation or geometry shader";
    } else if (clipped + culled < primitives) {
      return "no primitive covers a sample: check their size, the viewport and the scissor";
    }
    return culled > 0
        ? culled
            + " of "
            + primitives
            + " primitives were culled, and no other was in view: check the winding and the cull mode"
        : "all "
            + primitives
            + " primitives were clipped: check gl_Position, the camera and the conventions for depth";
  }

  private String whyNoFragmentPassed() {
    long most = Math.max(discarded, Math.max(stencilFailed, depthFailed));
    String cause =
        most == depthFailed
            ? "failed the depth test: check the comparison, and that the depth attachment was cleared"
            : most == stencilFailed
                ? "failed the stencil test: check the reference and the masks"
                : "were discarded: check the shader's discard and the sample mask";
    return most + " of " + fragments + " fragments " + cause;
  }
}
