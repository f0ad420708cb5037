package dev.spirvana.raster;

/**
 * What happens to coverage. The number of samples is the framebuffer's.
 *
 * @param sampleShading whether the shader runs for each sample even if it does not ask to
 */
public record Multisample(
    boolean sampleShading, int sampleMask, boolean alphaToCoverage, boolean alphaToOne) {
  public static final Multisample DEFAULT = new Multisample(false, -1, false, false);
}
