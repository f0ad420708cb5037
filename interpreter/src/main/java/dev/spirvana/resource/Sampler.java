package dev.spirvana.resource;

import dev.spirvana.error.InvalidInputException;

/**
 * How a texture is filtered, as in {@code VkSamplerCreateInfo}.
 *
 * @param maxAnisotropy from 1, which is off, to 16
 * @param compare the test of depth-comparing instructions; others ignore it
 * @param normalized whether coordinates run from 0 to 1, rather than in texels
 */
public record Sampler(
    Filter magFilter,
    Filter minFilter,
    Filter mipmapMode,
    AddressMode addressU,
    AddressMode addressV,
    AddressMode addressW,
    float lodBias,
    float minLod,
    float maxLod,
    int maxAnisotropy,
    CompareOp compare,
    Border border,
    boolean normalized)
    implements Descriptor {

  /** Repeating, with no filtering. */
  public static final Sampler NEAREST = of(Filter.NEAREST, AddressMode.REPEAT);

  /** Repeating, with trilinear filtering. */
  public static final Sampler LINEAR = of(Filter.LINEAR, AddressMode.REPEAT);

  /** How texels, or levels, are combined. */
  public enum Filter {
    NEAREST,
    LINEAR
  }

  /** What lies past an edge. */
  public enum AddressMode {
    REPEAT,
    MIRRORED_REPEAT,
    CLAMP_TO_EDGE,
    CLAMP_TO_BORDER,
    MIRROR_CLAMP_TO_EDGE
  }

  /**
   * The colour past the edge under {@link AddressMode#CLAMP_TO_BORDER}; integer formats get
   * integers.
   */
  public enum Border {
    TRANSPARENT_BLACK,
    OPAQUE_BLACK,
    OPAQUE_WHITE
  }

  public Sampler {
    if (maxAnisotropy < 1 || maxAnisotropy > 16) {
      throw new InvalidInputException(
          "a sampler's anisotropy is from 1 to 16, not " + maxAnisotropy);
    }
    if (minLod > maxLod || Float.isNaN(minLod + lodBias) || Float.isNaN(maxLod)) {
      throw new InvalidInputException(
          "a sampler's levels of detail must be numbers, the least no more than the most");
    }
  }

  /** One filter and one address mode throughout, over all levels. */
  public static Sampler of(Filter filter, AddressMode mode) {
    return new Sampler(
        filter,
        filter,
        filter,
        mode,
        mode,
        mode,
        0,
        0,
        1000,
        1,
        CompareOp.LESS_OR_EQUAL,
        Border.TRANSPARENT_BLACK,
        true);
  }

  public AddressMode addressMode(int axis) {
    return axis == 0 ? addressU : axis == 1 ? addressV : addressW;
  }

  /** Whether the level of detail can change what is read from an image with so many levels. */
  public boolean dependsOnLod(int levels) {
    return normalized && (levels > 1 || magFilter != minFilter || maxAnisotropy > 1);
  }
}
