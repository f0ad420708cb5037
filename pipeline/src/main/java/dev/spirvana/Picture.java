package dev.spirvana;

import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.PictureFiles;
import dev.spirvana.internal.io.WholeFiles;
import dev.spirvana.internal.values.Images;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.raster.Attachments;
import dev.spirvana.resource.Channel;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.TexelCodec;
import java.awt.image.BufferedImage;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A 2D image to draw into, look at and save. Row 0 is the top. Drawing into one picture again and
 * again allocates no new pixels; one thread at a time may do so.
 */
public final class Picture {
  private static final Format RGBA8 = Format.R8G8B8A8_UNORM;

  private final Image image;

  /** What meshes are drawn into: the image itself, or the samples that are resolved into it. */
  private final Image canvas;

  /** Whether a multisampled canvas has yet to take over the image's pixels. */
  private boolean canvasIsStale = true;

  private @Nullable Image depth;

  /** Soft, or each frame of a feedback loop would keep all those before it alive. */
  private @Nullable SoftReference<Painter> painter;

  /** The job that last drew into a picture. */
  @FunctionalInterface
  interface Painter {
    Optional<Capture> capture(int x, int y);
  }

  private Picture(Image image) {
    this(image, image);
  }

  private Picture(Image image, Image canvas) {
    this.image = image;
    this.canvas = canvas;
  }

  /** A transparent black picture with 8 bits for each channel. */
  public static Picture blank(int width, int height) {
    return blank(width, height, RGBA8);
  }

  /** A picture of zeros in any format, such as {@code R32G32B32A32_SFLOAT} for exact colours. */
  public static Picture blank(int width, int height, Format format) {
    return new Picture(new Image(format, width, height));
  }

  /** The first level of a plain 2D image, which is shared and not copied. */
  public static Picture of(Image image) {
    if (image.samples() > 1
        || image.layers() > 1
        || image.depth(0) > 1
        || image.format().valueWords() > 4) {
      throw new InvalidInputException(
          "a picture has one sample, layer and slice, and channels of at most 32 bits");
    }
    return new Picture(image);
  }

  public static Picture of(BufferedImage picture) {
    return new Picture(PictureFiles.toImage(picture, RGBA8));
  }

  /** Copies pixels in AWT's packing, {@code 0xAARRGGBB}, row by row. */
  public static Picture ofArgb(int width, int height, int[] pixels) {
    Picture picture = blank(width, height);
    picture.image.writePacked(0, Arrays.stream(pixels).map(PictureFiles::swapRedAndBlue).toArray());
    return picture;
  }

  /** Copies the remaining bytes, which are red, green, blue and alpha, row by row. */
  public static Picture ofRgba(int width, int height, ByteBuffer bytes) {
    Picture picture = blank(width, height);
    picture.image.writeBytes(0, bytes);
    return picture;
  }

  /** Reads a PNG or JPEG file. */
  public static Picture read(Path file) {
    return new Picture(PictureFiles.read(file, RGBA8));
  }

  public int width() {
    return image.width(0);
  }

  public int height() {
    return image.height(0);
  }

  /** The storage itself. */
  public Image image() {
    return image;
  }

  /**
   * The same pixels, shared, into which a {@link Pipeline} draws with smooth edges: it keeps 1, 2,
   * 4, 8 or 16 samples of each pixel, and averages them after each draw.
   */
  public Picture withSamples(int count) {
    return new Picture(image, count == 1 ? image : attachment(image.format(), count));
  }

  /** How many samples a draw keeps of each pixel. */
  public int samples() {
    return canvas.samples();
  }

  private Image attachment(Format format, int samples) {
    return new Image(format, width(), height(), 1, 1, 1, samples);
  }

  /** Where a draw's colours go, until it calls {@link #resolve}. */
  Image canvas() {
    if (canvasIsStale && samples() > 1) {
      Images.spread(image, canvas);
      canvasIsStale = false;
    }
    return canvas;
  }

  void resolve(Device device) {
    if (samples() > 1) {
      Attachments.resolve(device, canvas.whole(), image.whole());
    }
  }

  /** The depths of what has been drawn, made when first needed. */
  Image depth() {
    if (depth == null) {
      depth = attachment(Format.D32_SFLOAT, samples());
      Attachments.clearDepth(depth.whole(), 1);
    }
    return depth;
  }

  /** Sets every pixel to a colour, and forgets the depths of what was drawn. */
  public Picture clear(double red, double green, double blue, double alpha) {
    painter = null;
    canvasIsStale = true;
    Attachments.clear(image.whole(), red, green, blue, alpha);
    if (depth != null) {
      Attachments.clearDepth(depth.whole(), 1);
    }
    return this;
  }

  void paintedBy(Painter job) {
    painter = new SoftReference<>(job);
  }

  /**
   * The fragment that the last render or draw shaded for a pixel, for the debugger; empty if there
   * is none. A draw is repeated to find it.
   */
  public Optional<Capture> capture(int x, int y) {
    return Optional.ofNullable(painter).map(SoftReference::get).flatMap(job -> job.capture(x, y));
  }

  /** A copy with all smaller levels, for use as a texture. */
  public Picture withMipmaps() {
    return new Picture(Images.withMipmaps(image));
  }

  /** The red, green, blue and alpha of one pixel, as a shader would read them. */
  public float[] pixel(int x, int y) {
    if (x < 0 || x >= width() || y < 0 || y >= height()) {
      throw new InvalidInputException(
          "pixel %d,%d is outside a picture of %dx%d".formatted(x, y, width(), height()));
    }
    Builder constants = new Builder();
    List<Int> texel = new ArrayList<>();
    for (int plane = 0; plane < image.format().words(); plane++) {
      texel.add(
          constants.integer(
              image.words()[image.index(x, y, 0, 0, 0, 0) + plane * image.planeStride()]));
    }
    return floats(
        TexelCodec.decode(image.format(), texel).stream().mapToInt(Int::constantValue).toArray());
  }

  /** The red, green, blue and alpha of every pixel, row by row. */
  public float[] toFloats() {
    return floats(image.read(0));
  }

  private float[] floats(int[] words) {
    Channel.Encoding encoding = image.format().encoding();
    float[] floats = new float[words.length];
    for (int i = 0; i < words.length; i++) {
      long whole = encoding.isSigned() ? words[i] : Integer.toUnsignedLong(words[i]);
      floats[i] = encoding.isInteger() ? (float) whole : Float.intBitsToFloat(words[i]);
    }
    return floats;
  }

  /** The pixels in AWT's packing, {@code 0xAARRGGBB}, row by row. */
  public int[] toArgb() {
    int[] pixels = eightBit().readPacked(0);
    Arrays.setAll(pixels, i -> PictureFiles.swapRedAndBlue(pixels[i]));
    return pixels;
  }

  /** Red, green, blue and alpha bytes, row by row. */
  public ByteBuffer toRgba() {
    return ByteBuffer.wrap(eightBit().readBytes(0));
  }

  private Image eightBit() {
    Format wanted =
        image.format().encoding() == Channel.Encoding.SRGB ? Format.R8G8B8A8_SRGB : RGBA8;
    if (image.format() == wanted) {
      return image;
    }
    float[] floats = toFloats();
    float scale = image.format().isInteger() ? 1 / 255f : 1;
    Image converted = new Image(wanted, width(), height());
    converted.write(
        0,
        IntStream.range(0, floats.length)
            .map(i -> Float.floatToRawIntBits(floats[i] * scale))
            .toArray());
    return converted;
  }

  public BufferedImage toBufferedImage() {
    return PictureFiles.toBufferedImage(toArgb(), width(), height());
  }

  /** Writes a PNG file, whole or not at all. */
  public void writePng(Path file) {
    WholeFiles.write(file, PictureFiles.toPng(toArgb(), width(), height()));
  }

  @Override
  public String toString() {
    return width() + "x" + height() + " picture of " + image.format();
  }
}
