package dev.spirvana.meaning;

import dev.spirvana.resource.Image;
import dev.spirvana.resource.Sampler;
import dev.spirvana.resource.Sampler.Border;
import dev.spirvana.resource.Sampler.Filter;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Vulkan's equations for sampling, in plain doubles. */
final class ModelTexture {
  private final Image image;
  private final Sampler sampler;
  private final int axes;
  private final int[][] levels;

  ModelTexture(Image image, Sampler sampler, int axes) {
    this.image = image;
    this.sampler = sampler;
    this.axes = axes;
    this.levels = IntStream.range(0, image.levels()).mapToObj(image::read).toArray(int[][]::new);
  }

  Image image() {
    return image;
  }

  Sampler sampler() {
    return sampler;
  }

  double[] sample(double[] at, double unbiased) {
    double lod =
        Math.min(sampler.maxLod(), Math.max(sampler.minLod(), unbiased + sampler.lodBias()));
    Filter filter = lod <= 0 ? sampler.magFilter() : sampler.minFilter();
    double level = Math.min(image.levels() - 1, Math.max(0, lod));
    double chosen = sampler.mipmapMode() == Filter.NEAREST ? Math.ceil(level + 0.5) - 1 : level;
    double[] fine = filter(at, new int[axes], 0, (int) chosen, filter);
    double[] coarse = filter(at, new int[axes], 0, (int) Math.ceil(chosen), filter);
    return IntStream.range(0, 4)
        .mapToDouble(c -> fine[c] + (coarse[c] - fine[c]) * (chosen % 1))
        .toArray();
  }

  double[] filter(double[] at, int[] offset, int layer, int level, Filter filter) {
    double[] sum = new double[4];
    for (int corner = 0; corner < 1 << axes; corner++) {
      int[] position = new int[axes];
      double weight = 1;
      for (int axis = 0; axis < axes; axis++) {
        double u =
            at[axis] * size(axis, level) + offset[axis] - (filter == Filter.LINEAR ? 0.5 : 0);
        double fraction = filter == Filter.LINEAR ? u - Math.floor(u) : 0;
        int second = corner >> axis & 1;
        position[axis] = (int) Math.floor(u) + second;
        weight *= second == 1 ? fraction : 1 - fraction;
      }
      double[] texel = texel(position, layer, level);
      for (int c = 0; c < 4; c++) {
        sum[c] += weight * texel[c];
      }
    }
    return sum;
  }

  double[] gather(double[] at, int[] offset, int component) {
    int i = (int) Math.floor(at[0] * size(0, 0) - 0.5) + offset[0];
    int j = (int) Math.floor(at[1] * size(1, 0) - 0.5) + offset[1];
    return Arrays.stream(new int[][] {{i, j + 1}, {i + 1, j + 1}, {i + 1, j}, {i, j}})
        .mapToDouble(position -> texel(position, 0, 0)[component])
        .toArray();
  }

  private int size(int axis, int level) {
    return axis == 0 ? image.width(level) : axis == 1 ? image.height(level) : image.depth(level);
  }

  private double[] texel(int[] position, int layer, int level) {
    int index = layer;
    for (int axis = axes - 1; axis >= 0; axis--) {
      int size = size(axis, level);
      int i = position[axis];
      int wrapped =
          switch (sampler.addressMode(axis)) {
            case REPEAT -> Math.floorMod(i, size);
            case MIRRORED_REPEAT -> size - 1 - mirror(Math.floorMod(i, 2 * size) - size);
            case CLAMP_TO_EDGE -> Math.max(0, Math.min(size - 1, i));
            case CLAMP_TO_BORDER -> i;
            case MIRROR_CLAMP_TO_EDGE -> Math.min(size - 1, mirror(i));
          };
      if (wrapped < 0 || wrapped >= size) {
        double grey = sampler.border() == Border.OPAQUE_WHITE ? 1 : 0;
        return new double[] {
          grey, grey, grey, sampler.border() == Border.TRANSPARENT_BLACK ? 0 : 1
        };
      }
      index = index * size + wrapped;
    }
    return Arrays.stream(levels[level], 4 * index, 4 * index + 4)
        .mapToDouble(Numbers::real)
        .toArray();
  }

  private static int mirror(int i) {
    return i >= 0 ? i : -(1 + i);
  }
}
