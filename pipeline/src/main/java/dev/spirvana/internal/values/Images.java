package dev.spirvana.internal.values;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Image;
import dev.spirvana.semantics.image.Mipmaps;
import java.util.Arrays;
import java.util.List;

/** Copies of images in other shapes. */
public final class Images {
  private Images() {}

  /** A copy of the first level, with room for more. */
  static Image withLevels(Image image, int levels) {
    Image copy = blankLike(image, levels);
    copy.writePacked(0, image.readPacked(0));
    return copy;
  }

  /** A copy of the first level, with all smaller ones made from it. */
  public static Image withMipmaps(Image image) {
    Image copy =
        withLevels(image, Image.fullLevels(image.width(0), image.height(0), image.depth(0)));
    Mipmaps.generate(copy);
    return copy;
  }

  static Image copy(Image image) {
    Image copy = blankLike(image, image.levels());
    System.arraycopy(image.words(), 0, copy.words(), 0, image.words().length);
    return copy;
  }

  private static Image blankLike(Image image, int levels) {
    return new Image(
        image.format(),
        image.width(0),
        image.height(0),
        image.depth(0),
        image.layers(),
        levels,
        image.samples());
  }

  static Image flipped(Image image) {
    Image copy = copy(image);
    flip(copy);
    return copy;
  }

  /** Copies each texel of a 2D image into all samples of another of that size and format. */
  public static void spread(Image from, Image to) {
    for (int plane = 0; plane < from.format().words(); plane++) {
      for (int sample = 0; sample < to.samples(); sample++) {
        System.arraycopy(
            from.words(),
            from.index(0, 0, 0, 0, 0, 0) + plane * from.planeStride(),
            to.words(),
            to.index(0, 0, 0, sample, 0, 0) + plane * to.planeStride(),
            from.pitch(0) * from.height(0));
      }
    }
  }

  /** Turns a 2D image upside down, in place. */
  public static void flip(Image image) {
    int[] words = image.words();
    int[] row = new int[image.width(0)];
    for (int level = 0; level < image.levels(); level++) {
      int width = image.width(level);
      int pitch = image.pitch(level);
      for (int slice = 0; slice < image.format().words() * image.samples(); slice++) {
        int top =
            image.index(0, 0, 0, slice % image.samples(), 0, level)
                + slice / image.samples() * image.planeStride();
        for (int bottom = top + (image.height(level) - 1) * pitch;
            top < bottom;
            top += pitch, bottom -= pitch) {
          System.arraycopy(words, top, row, 0, width);
          System.arraycopy(words, bottom, words, top, width);
          System.arraycopy(row, 0, words, bottom, width);
        }
      }
    }
  }

  /** 2D images of one size and format, as the slices or the layers of one. */
  static Image stack(List<Image> images, boolean slices) {
    Image first = images.get(0);
    if (images.stream()
        .anyMatch(
            image -> image.width(0) != first.width(0) || image.height(0) != first.height(0))) {
      throw new InvalidInputException("the pictures of one image must have one size");
    }
    Image stack =
        new Image(
            first.format(),
            first.width(0),
            first.height(0),
            slices ? images.size() : 1,
            slices ? 1 : images.size(),
            1,
            1);
    stack.writePacked(
        0, images.stream().flatMapToInt(image -> Arrays.stream(image.readPacked(0))).toArray());
    return stack;
  }
}
