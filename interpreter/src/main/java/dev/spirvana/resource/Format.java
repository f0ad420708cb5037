package dev.spirvana.resource;

import dev.spirvana.error.UnsupportedFeatureException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Vulkan's uncompressed formats, for images, texel buffers and vertices. A name spells its layout.
 */
public enum Format {
  R4G4_UNORM_PACK8,
  R4G4B4A4_UNORM_PACK16,
  B4G4R4A4_UNORM_PACK16,
  A4R4G4B4_UNORM_PACK16,
  A4B4G4R4_UNORM_PACK16,
  R5G6B5_UNORM_PACK16,
  B5G6R5_UNORM_PACK16,
  R5G5B5A1_UNORM_PACK16,
  B5G5R5A1_UNORM_PACK16,
  A1R5G5B5_UNORM_PACK16,
  A1B5G5R5_UNORM_PACK16,
  A8_UNORM,
  R8_UNORM,
  R8_SNORM,
  R8_USCALED,
  R8_SSCALED,
  R8_UINT,
  R8_SINT,
  R8_SRGB,
  R8G8_UNORM,
  R8G8_SNORM,
  R8G8_USCALED,
  R8G8_SSCALED,
  R8G8_UINT,
  R8G8_SINT,
  R8G8_SRGB,
  R8G8B8_UNORM,
  R8G8B8_SNORM,
  R8G8B8_USCALED,
  R8G8B8_SSCALED,
  R8G8B8_UINT,
  R8G8B8_SINT,
  R8G8B8_SRGB,
  B8G8R8_UNORM,
  B8G8R8_SNORM,
  B8G8R8_USCALED,
  B8G8R8_SSCALED,
  B8G8R8_UINT,
  B8G8R8_SINT,
  B8G8R8_SRGB,
  R8G8B8A8_UNORM,
  R8G8B8A8_SNORM,
  R8G8B8A8_USCALED,
  R8G8B8A8_SSCALED,
  R8G8B8A8_UINT,
  R8G8B8A8_SINT,
  R8G8B8A8_SRGB,
  B8G8R8A8_UNORM,
  B8G8R8A8_SNORM,
  B8G8R8A8_USCALED,
  B8G8R8A8_SSCALED,
  B8G8R8A8_UINT,
  B8G8R8A8_SINT,
  B8G8R8A8_SRGB,
  A8B8G8R8_UNORM_PACK32,
  A8B8G8R8_SNORM_PACK32,
  A8B8G8R8_USCALED_PACK32,
  A8B8G8R8_SSCALED_PACK32,
  A8B8G8R8_UINT_PACK32,
  A8B8G8R8_SINT_PACK32,
  A8B8G8R8_SRGB_PACK32,
  A2R10G10B10_UNORM_PACK32,
  A2R10G10B10_SNORM_PACK32,
  A2R10G10B10_USCALED_PACK32,
  A2R10G10B10_SSCALED_PACK32,
  A2R10G10B10_UINT_PACK32,
  A2R10G10B10_SINT_PACK32,
  A2B10G10R10_UNORM_PACK32,
  A2B10G10R10_SNORM_PACK32,
  A2B10G10R10_USCALED_PACK32,
  A2B10G10R10_SSCALED_PACK32,
  A2B10G10R10_UINT_PACK32,
  A2B10G10R10_SINT_PACK32,
  R16_UNORM,
  R16_SNORM,
  R16_USCALED,
  R16_SSCALED,
  R16_UINT,
  R16_SINT,
  R16_SFLOAT,
  R16G16_UNORM,
  R16G16_SNORM,
  R16G16_USCALED,
  R16G16_SSCALED,
  R16G16_UINT,
  R16G16_SINT,
  R16G16_SFLOAT,
  R16G16B16_UNORM,
  R16G16B16_SNORM,
  R16G16B16_USCALED,
  R16G16B16_SSCALED,
  R16G16B16_UINT,
  R16G16B16_SINT,
  R16G16B16_SFLOAT,
  R16G16B16A16_UNORM,
  R16G16B16A16_SNORM,
  R16G16B16A16_USCALED,
  R16G16B16A16_SSCALED,
  R16G16B16A16_UINT,
  R16G16B16A16_SINT,
  R16G16B16A16_SFLOAT,
  R32_UINT,
  R32_SINT,
  R32_SFLOAT,
  R32G32_UINT,
  R32G32_SINT,
  R32G32_SFLOAT,
  R32G32B32_UINT,
  R32G32B32_SINT,
  R32G32B32_SFLOAT,
  R32G32B32A32_UINT,
  R32G32B32A32_SINT,
  R32G32B32A32_SFLOAT,
  R64_UINT,
  R64_SINT,
  R64_SFLOAT,
  R64G64_UINT,
  R64G64_SINT,
  R64G64_SFLOAT,
  R64G64B64_UINT,
  R64G64B64_SINT,
  R64G64B64_SFLOAT,
  R64G64B64A64_UINT,
  R64G64B64A64_SINT,
  R64G64B64A64_SFLOAT,
  B10G11R11_UFLOAT_PACK32,
  E5B9G9R9_UFLOAT_PACK32,
  D16_UNORM,
  X8_D24_UNORM_PACK32,
  D32_SFLOAT,
  S8_UINT,
  D16_UNORM_S8_UINT,
  D24_UNORM_S8_UINT,
  D32_SFLOAT_S8_UINT;

  private static final Pattern FIELD = Pattern.compile("([RGBADSXE])(\\d+)");

  @SuppressWarnings("ImmutableEnumChecker") // Derived from the name on first use, to start quickly.
  private volatile @Nullable Layout layout;

  private record Layout(List<Channel> channels, int bits) {}

  /** The format with this name, with or without {@code VK_FORMAT_}, in any letter case. */
  public static Format named(String name) {
    try {
      return valueOf(name.toUpperCase(Locale.ROOT).replace("VK_FORMAT_", ""));
    } catch (IllegalArgumentException e) {
      throw new UnsupportedFeatureException(
          "format '" + name + "' is none of Vulkan's uncompressed formats, such as R8G8B8A8_UNORM");
    }
  }

  /** The channels, from the lowest bit up. */
  public List<Channel> channels() {
    return layout().channels();
  }

  public Optional<Channel> channel(int component) {
    return channels().stream().filter(channel -> channel.component() == component).findFirst();
  }

  /** The size of a tightly packed texel. */
  public int bytes() {
    return layout().bits() / 8;
  }

  /** The size of a texel in an image. */
  public int words() {
    return (bytes() + 3) / 4;
  }

  /** The words of a decoded texel: 4, or 8 if the components have 64 bits. */
  public int valueWords() {
    return channels().get(0).bits() == 64 ? 8 : 4;
  }

  /** The encoding of the colour or the depth, or else of the stencil. */
  public Channel.Encoding encoding() {
    return channel(0).orElse(channels().get(0)).encoding();
  }

  /** Whether shaders see integers. */
  public boolean isInteger() {
    return encoding().isInteger();
  }

  public boolean hasDepth() {
    return name().startsWith("D") || name().startsWith("X8_D");
  }

  public boolean hasStencil() {
    return name().endsWith("S8_UINT");
  }

  private Layout layout() {
    Layout known = layout;
    if (known == null) {
      known = parse(name());
      layout = known;
    }
    return known;
  }

  /** A name lists fields from the lowest byte up or, if packed, from the highest bit down. */
  private static Layout parse(String name) {
    int packed = name.indexOf("_PACK");
    int size = packed < 0 ? 0 : Integer.parseInt(name.substring(packed + 5));
    List<Channel> channels = new ArrayList<>();
    int used = 0;
    for (Matcher field = FIELD.matcher(name); field.find(); ) {
      int bits = Integer.parseInt(field.group(2));
      int component = Math.max("RGBA".indexOf(field.group(1)), "DS-E".indexOf(field.group(1)));
      if (component >= 0) {
        Channel.Encoding encoding =
            Channel.Encoding.valueOf(name.substring(field.end()).split("_", -1)[1]);
        boolean linearAlpha = encoding == Channel.Encoding.SRGB && component == 3;
        channels.add(
            new Channel(
                component,
                packed < 0 ? used : size - used - bits,
                bits,
                linearAlpha ? Channel.Encoding.UNORM : encoding));
      }
      used += bits;
    }
    channels.sort(Comparator.comparingInt(Channel::offset));
    return new Layout(List.copyOf(channels), used);
  }
}
