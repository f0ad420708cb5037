package dev.spirvana.resource;

import dev.spirvana.batch.Formula;
import dev.spirvana.error.InvalidInputException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Texels in levels, layers and samples. A cube is six layers, in the order +X, -X, +Y, -Y, +Z, -Z.
 *
 * <p>The storage starts with a header, so that shaders can read sizes as they read texels. Word
 * {@code k} of every texel lies in plane {@code k}, which makes a row of one channel one run. In a
 * plane, x varies fastest, then y, z, the sample, the layer and the level. Rows are {@link #pitch}
 * words apart.
 *
 * <p>The bulk methods order texels as Vulkan's copies do: the sample varies fastest, then x, y, z
 * and the layer.
 */
public final class Image {
  public static final int MAX_EXTENT = 1 << 16;
  public static final int MAX_WORDS = 1 << 30;
  private static final int MAX_LEVELS = 17;

  /** Keeps equal texels of different planes out of the same cache set. */
  private static final int PLANE_PADDING = 80;

  /** Rows whose width is a multiple of this would fall into a few cache sets, and are padded. */
  public static final int PADDED_WIDTHS = 128;

  /** The unused words after such a row: one cache line. */
  public static final int ROW_PADDING = 16;

  /** The header's word for the width, which those for the height and depth follow. */
  public static final int EXTENTS = 0;

  /** The header's word for {@link #planeStride}. */
  public static final int PLANE_STRIDE = 3;

  /**
   * The header's word for the index of level 0's first texel, which those of the other levels
   * follow.
   */
  public static final int LEVEL_START = 4;

  private final Format format;
  private final int layers;
  private final int levels;
  private final int samples;
  private final int[] words;

  /** A 2D image of zeros. */
  public Image(Format format, int width, int height) {
    this(format, width, height, 1, 1, 1, 1);
  }

  /** An image of zeros. Unused extents are 1. */
  public Image(
      Format format, int width, int height, int depth, int layers, int levels, int samples) {
    for (int extent : new int[] {width, height, depth, layers}) {
      require(
          extent >= 1 && extent <= MAX_EXTENT,
          "an image's extents are from 1 to " + MAX_EXTENT + ", not " + extent);
    }
    int mostLevels = fullLevels(width, height, depth);
    require(
        levels >= 1 && levels <= mostLevels,
        "an image of this size has from 1 to " + mostLevels + " levels, not " + levels);
    require(
        Integer.bitCount(samples) == 1 && samples > 0 && samples <= 64,
        "an image has 1, 2, 4, 8, 16, 32 or 64 samples, not " + samples);
    int[] header = new int[LEVEL_START + MAX_LEVELS];
    double stride = PLANE_PADDING;
    for (int level = 0; level < levels; level++) {
      header[LEVEL_START + level] = header.length + (int) stride - PLANE_PADDING;
      stride +=
          (double) padded(shrink(width, level))
              * shrink(height, level)
              * shrink(depth, level)
              * layers
              * samples;
    }
    if (stride * format.words() > MAX_WORDS) {
      throw new InvalidInputException(
          "an image of %d x %d x %d with %d layers is past the limit of 4 GiB"
              .formatted(width, height, depth, layers));
    }
    header[EXTENTS] = width;
    header[EXTENTS + 1] = height;
    header[EXTENTS + 2] = depth;
    header[PLANE_STRIDE] = (int) stride;
    this.format = format;
    this.layers = layers;
    this.levels = levels;
    this.samples = samples;
    this.words = Arrays.copyOf(header, header.length + ((int) stride) * format.words());
  }

  /** The image whose {@link #words} these are; it shares them. */
  public Image(int[] words, Format format, int layers, int levels, int samples) {
    this.format = format;
    this.layers = layers;
    this.levels = levels;
    this.samples = samples;
    this.words = words;
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new InvalidInputException(message);
    }
  }

  /** The number of levels down to one texel. */
  public static int fullLevels(int width, int height, int depth) {
    return 32 - Integer.numberOfLeadingZeros(width | height | depth);
  }

  private static int shrink(int extent, int level) {
    return Math.max(1, extent >> level);
  }

  private static int padded(int width) {
    return width % PADDED_WIDTHS == 0 ? width + ROW_PADDING : width;
  }

  public Format format() {
    return format;
  }

  public int width(int level) {
    return shrink(words[EXTENTS], level);
  }

  public int height(int level) {
    return shrink(words[EXTENTS + 1], level);
  }

  public int depth(int level) {
    return shrink(words[EXTENTS + 2], level);
  }

  public int layers() {
    return layers;
  }

  public int levels() {
    return levels;
  }

  public int samples() {
    return samples;
  }

  public ImageView whole() {
    return new ImageView(this, 0, levels, 0, layers);
  }

  /** The storage itself. */
  public int[] words() {
    return words;
  }

  /** The distance between the words of one texel. */
  public int planeStride() {
    return words[PLANE_STRIDE];
  }

  /** The distance between the rows of a level, which may be more than its width. */
  public int pitch(int level) {
    return padded(width(level));
  }

  /** The distance between the samples of a texel. */
  public int sampleStride(int level) {
    return pitch(level) * height(level) * depth(level);
  }

  /** Where the first word of a texel is in {@link #words}. */
  public int index(int x, int y, int z, int sample, int layer, int level) {
    int slice = (layer * samples + sample) * depth(level) + z;
    return words[LEVEL_START + level] + (slice * height(level) + y) * pitch(level) + x;
  }

  /** The number of texels in a level, counting each sample and layer. */
  public int texelCount(int level) {
    return width(level) * height(level) * depth(level) * layers * samples;
  }

  /** A level's texels, each as {@link Format#words} packed words. */
  public int[] readPacked(int level) {
    int[] packed = new int[texelCount(level) * format.words()];
    transfer(level, packed, false);
    return packed;
  }

  /** The reverse of {@link #readPacked}. */
  public void writePacked(int level, int[] packed) {
    if (packed.length != texelCount(level) * format.words()) {
      throw new InvalidInputException(
          "level %d of the image has %d texels, but %d were given"
              .formatted(level, texelCount(level), packed.length / format.words()));
    }
    transfer(level, packed, true);
  }

  private void transfer(int level, int[] packed, boolean in) {
    int width = width(level);
    int rows = height(level) * depth(level);
    int step = samples * format.words();
    for (int slice = 0; slice < layers * samples; slice++) {
      int layer = slice / samples;
      int sample = slice % samples;
      for (int plane = 0; plane < format.words(); plane++) {
        int stored = index(0, 0, 0, sample, layer, level) + plane * planeStride();
        int linear = layer * rows * width * step + sample * format.words() + plane;
        for (int row = 0; row < rows; row++, stored += pitch(level)) {
          for (int x = 0; x < width; x++, linear += step) {
            if (in) {
              words[stored + x] = packed[linear];
            } else {
              packed[linear] = words[stored + x];
            }
          }
        }
      }
    }
  }

  /** A level's texels as a shader sees them: see {@link TexelCodec#decode}. */
  public int[] read(int level) {
    return new Formula(format.words(), texel -> TexelCodec.decode(format, texel))
        .apply(readPacked(level));
  }

  /** Writes a level's texels as a shader does: see {@link TexelCodec#encode}. */
  public void write(int level, int[] components) {
    writePacked(
        level,
        new Formula(format.valueWords(), value -> TexelCodec.encode(format, value))
            .apply(components));
  }

  /** A level's texels, each in {@link Format#bytes} bytes. */
  public byte[] readBytes(int level) {
    int[] packed = readPacked(level);
    int size = format.bytes();
    byte[] bytes = new byte[Math.multiplyExact(texelCount(level), size)];
    for (int texel = 0, at = 0; at < bytes.length; texel += format.words()) {
      for (int i = 0; i < size; i++) {
        bytes[at++] = (byte) (packed[texel + i / 4] >>> (8 * (i % 4)));
      }
    }
    return bytes;
  }

  /** The reverse of {@link #readBytes}, from the remaining bytes; the position is left alone. */
  public void writeBytes(int level, ByteBuffer bytes) {
    int size = format.bytes();
    if (bytes.remaining() != (long) texelCount(level) * size) {
      throw new InvalidInputException(
          "level %d of the image has %d bytes, but %d were given"
              .formatted(level, (long) texelCount(level) * size, bytes.remaining()));
    }
    int[] packed = new int[texelCount(level) * format.words()];
    for (int texel = 0, at = bytes.position(); texel < packed.length; texel += format.words()) {
      for (int i = 0; i < size; i++) {
        packed[texel + i / 4] |= (bytes.get(at++) & 0xff) << (8 * (i % 4));
      }
    }
    writePacked(level, packed);
  }
}
