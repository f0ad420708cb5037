package dev.spirvana.raster;

import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.raster.internal.Resolver;
import dev.spirvana.resource.Channel;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import dev.spirvana.resource.TexelCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Clears and resolves all layers of the first level of a view. */
public final class Attachments {
  private Attachments() {}

  /** Sets every texel to a colour. An integer format takes the numbers as they are. */
  public static void clear(ImageView view, double red, double green, double blue, double alpha) {
    Format format = view.image().format();
    Builder builder = new Builder();
    List<Int> value = new ArrayList<>();
    for (double component : new double[] {red, green, blue, alpha}) {
      boolean wide = format.valueWords() > 4;
      long bits =
          format.isInteger()
              ? (long) component
              : wide
                  ? Double.doubleToRawLongBits(component)
                  : Float.floatToRawIntBits((float) component);
      value.add(builder.integer((int) bits));
      if (wide) {
        value.add(builder.integer((int) (bits >> 32)));
      }
    }
    List<Int> texel = TexelCodec.encode(format, value);
    for (int plane = 0; plane < texel.size(); plane++) {
      fill(view, plane, -1, texel.get(plane).constantValue());
    }
  }

  /** Sets every depth, if the format has one, and leaves the stencil alone. */
  public static void clearDepth(ImageView view, float depth) {
    if (view.image().format().hasDepth()) {
      clearChannel(view, 0, Float.floatToRawIntBits(depth));
    }
  }

  /** Sets every stencil value, if the format has one, and leaves the depth alone. */
  public static void clearStencil(ImageView view, int stencil) {
    if (view.image().format().hasStencil()) {
      clearChannel(view, 1, stencil);
    }
  }

  private static void clearChannel(ImageView view, int component, int value) {
    Channel channel = view.image().format().channel(component).orElseThrow();
    int mask = (-1 >>> (32 - channel.bits())) << (channel.offset() % 32);
    fill(
        view,
        channel.offset() / 32,
        mask,
        TexelCodec.encode(channel, new Builder().integer(value)).constantValue());
  }

  private static void fill(ImageView view, int plane, int mask, int bits) {
    Image image = view.image();
    int[] words = image.words();
    int from = start(view, 0, plane);
    int to = start(view, view.layers(), plane);
    if (mask == -1) {
      Arrays.fill(words, from, to, bits);
      return;
    }
    for (int i = from; i < to; i++) {
      words[i] = (words[i] & ~mask) | bits;
    }
  }

  private static int start(ImageView view, int layer, int plane) {
    return view.image().index(0, 0, 0, 0, view.baseLayer() + layer, view.baseLevel())
        + plane * view.image().planeStride();
  }

  /**
   * Averages the samples of each pixel, in linear space. Integers, depths and stencil values take
   * sample 0.
   */
  public static void resolve(Device device, ImageView source, ImageView destination) {
    Image from = source.image();
    Image to = destination.image();
    int width = from.width(source.baseLevel());
    int height = from.height(source.baseLevel());
    if (to.format() != from.format()
        || to.samples() != 1
        || destination.layers() != source.layers()
        || to.width(destination.baseLevel()) != width
        || to.height(destination.baseLevel()) != height) {
      throw new InvalidInputException(
          "a resolve needs a destination with one sample, and with the source's format, size and layers");
    }
    Resolver.resolve(device, source, destination);
  }
}
