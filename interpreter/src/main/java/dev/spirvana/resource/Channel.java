package dev.spirvana.resource;

/**
 * Where one component lies in a texel, and what its bits mean.
 *
 * @param component 0 to 3 for red to alpha; depth is 0, stencil 1 and a shared exponent 3
 * @param offset the lowest bit, counting through the texel's little-endian words
 */
public record Channel(int component, int offset, int bits, Encoding encoding) {
  /** Vulkan's numeric formats. */
  public enum Encoding {
    UNORM,
    SNORM,
    USCALED,
    SSCALED,
    UINT,
    SINT,
    UFLOAT,
    SFLOAT,
    SRGB;

    public boolean isSigned() {
      return this == SNORM || this == SSCALED || this == SINT || this == SFLOAT;
    }

    public boolean isInteger() {
      return this == UINT || this == SINT;
    }
  }
}
