package dev.spirvana.internal.io;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** PNG and JPEG, and AWT's images. No other class of the library needs AWT to run. */
public final class PictureFiles {
  private static final long MAX_PIXELS = 1 << 28;

  private PictureFiles() {}

  /** Decodes a file into 8-bit channels. */
  public static Image read(Path file, Format format) {
    return Heap.fit(file::toString, () -> decode(file, format));
  }

  private static Image decode(Path file, Format format) {
    try (ImageInputStream in =
        new MemoryCacheImageInputStream(new ByteArrayInputStream(WholeFiles.read(file)))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        throw new InvalidInputException(file + " is no PNG or JPEG picture");
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(in);
        if ((long) reader.getWidth(0) * reader.getHeight(0) > MAX_PIXELS) {
          throw new InvalidInputException(file + " is past the limit of " + MAX_PIXELS + " pixels");
        }
        return toImage(reader.read(0), format);
      } finally {
        reader.dispose();
      }
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      if (e.getCause() instanceof OutOfMemoryError wrappedByImageIo) {
        throw wrappedByImageIo;
      }
      throw new InvalidInputException(file + " is a damaged picture: " + e.getMessage(), e);
    }
  }

  /** Copies a {@code BufferedImage} into an image of a format that has the bytes R, G, B and A. */
  public static Image toImage(Object bufferedImage, Format format) {
    BufferedImage picture = (BufferedImage) bufferedImage;
    int width = picture.getWidth();
    Image image = new Image(format, width, picture.getHeight());
    int[] pixels = picture.getRGB(0, 0, width, picture.getHeight(), null, 0, width);
    // AWT takes grey to be linear and would brighten it; a texture wants the numbers in the file.
    boolean grey = picture.getColorModel().getNumColorComponents() == 1;
    int most = (1 << picture.getColorModel().getComponentSize(0)) - 1;
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] =
          grey
              ? (pixels[i] & 0xff000000)
                  | (0x010101
                      * Math.round(
                          picture.getRaster().getSample(i % width, i / width, 0) * 255f / most))
              : swapRedAndBlue(pixels[i]);
    }
    image.writePacked(0, pixels);
    return image;
  }

  /** Turns RGBA bytes in a little-endian word into AWT's ARGB, and back. */
  public static int swapRedAndBlue(int pixel) {
    return Integer.rotateRight(Integer.reverseBytes(pixel), 8);
  }

  public static BufferedImage toBufferedImage(int[] argb, int width, int height) {
    BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    picture.getRaster().setDataElements(0, 0, width, height, argb);
    return picture;
  }

  public static byte[] toPng(int[] argb, int width, int height) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(toBufferedImage(argb, width, height), "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
