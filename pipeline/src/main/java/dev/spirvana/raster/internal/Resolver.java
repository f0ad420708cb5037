package dev.spirvana.raster.internal;

import dev.spirvana.batch.Formula;
import dev.spirvana.device.Device;
import dev.spirvana.device.internal.Pool;
import dev.spirvana.ir.Int;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import dev.spirvana.resource.TexelCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One thread's means to average the samples of one format. */
public final class Resolver {
  private static final int ROWS_PER_TASK = 8;

  /** Pixels are compared so many at a time. */
  private static final int STRETCH = 1024;

  private static final Map<Kind, Pool<Resolver>> IDLE = new ConcurrentHashMap<>();

  private record Kind(Format format, int samples) {}

  private final int planes;
  private final int samples;
  private final Formula mean;

  /** Copies, which the JVM compares in vectors as it does not two places in one array. */
  private final int[] first = new int[STRETCH];

  private final int[] other = new int[STRETCH];
  private final int[] differences = new int[STRETCH];

  /** The pixels that wait for their mean, by their distance from the first of the layer. */
  private final int[] waiting = new int[Formula.LANES];

  private int count;

  private Resolver(Kind kind) {
    planes = kind.format.words();
    samples = kind.samples;
    mean = new Formula(samples * planes, words -> mean(kind.format, words));
  }

  /** One layer of a view. */
  private record Layer(Image image, int start, int sampleStride) {
    static Layer of(ImageView view, int layer) {
      Image image = view.image();
      int level = view.baseLevel();
      return new Layer(
          image,
          image.index(0, 0, 0, 0, view.baseLayer() + layer, level),
          image.sampleStride(level));
    }

    int start(int sample, int plane) {
      return start + sample * sampleStride + plane * image.planeStride();
    }
  }

  /** See {@link dev.spirvana.raster.Attachments#resolve}, which checks that the views match. */
  public static void resolve(Device device, ImageView source, ImageView destination) {
    Image image = source.image();
    Format format = image.format();
    boolean averaged = !format.isInteger() && !format.hasDepth() && format.valueWords() <= 4;
    Pool<Resolver> pool =
        IDLE.computeIfAbsent(
            new Kind(format, averaged ? image.samples() : 1),
            kind -> new Pool<>(() -> new Resolver(kind)));
    int level = source.baseLevel();
    int bands = (image.height(level) + ROWS_PER_TASK - 1) / ROWS_PER_TASK;
    device.parallel(
        (long) bands * source.layers(),
        tasks -> {
          Resolver resolver = pool.take();
          for (long task = tasks.next(); task >= 0; task = tasks.next()) {
            int layer = (int) (task / bands);
            int top = (int) (task % bands) * ROWS_PER_TASK;
            int bottom = Math.min(top + ROWS_PER_TASK, image.height(level));
            resolver.resolve(
                Layer.of(source, layer),
                Layer.of(destination, layer),
                top * image.pitch(level),
                bottom * image.pitch(level));
          }
          pool.give(resolver);
        });
  }

  /** Copies sample 0, and then averages only the pixels whose samples differ. */
  private void resolve(Layer from, Layer to, int start, int end) {
    for (int at = start; at < end; at += STRETCH) {
      int length = Math.min(STRETCH, end - at);
      copyAndCompare(from, to, at, length);
      for (int i = 0; i < length; i++) {
        waiting[count] = at + i;
        count += (differences[i] | -differences[i]) >>> 31;
        if (count == Formula.LANES) {
          average(from, to);
        }
      }
    }
    average(from, to);
  }

  private void copyAndCompare(Layer from, Layer to, int at, int length) {
    int[] words = from.image.words();
    Arrays.fill(differences, 0);
    for (int plane = 0; plane < planes; plane++) {
      System.arraycopy(words, from.start(0, plane) + at, first, 0, length);
      System.arraycopy(first, 0, to.image.words(), to.start(0, plane) + at, length);
      for (int sample = 1; sample < samples; sample++) {
        System.arraycopy(words, from.start(sample, plane) + at, other, 0, length);
        for (int i = 0; i < length; i++) {
          differences[i] |= first[i] ^ other[i];
        }
      }
    }
  }

  private void average(Layer from, Layer to) {
    if (count == 0) {
      return;
    }
    int[] in = from.image.words();
    for (int word = 0; word < samples * planes; word++) {
      int[] argument = mean.argument(word);
      int start = from.start(word / planes, word % planes);
      for (int i = 0; i < count; i++) {
        argument[i] = in[start + waiting[i]];
      }
    }
    mean.run(count);
    int[] out = to.image.words();
    for (int plane = 0; plane < planes; plane++) {
      int[] result = mean.result(plane);
      int start = to.start(0, plane);
      for (int i = 0; i < count; i++) {
        out[start + waiting[i]] = result[i];
      }
    }
    count = 0;
  }

  private static List<Int> mean(Format format, List<Int> words) {
    int samples = words.size() / format.words();
    if (samples == 1) {
      return words;
    }
    List<Int> sum = new ArrayList<>(TexelCodec.decode(format, words.subList(0, format.words())));
    for (int sample = 1; sample < samples; sample++) {
      List<Int> value =
          TexelCodec.decode(
              format, words.subList(sample * format.words(), (sample + 1) * format.words()));
      for (int i = 0; i < 4; i++) {
        sum.set(i, sum.get(i).asReal().plus(value.get(i).asReal()).bits());
      }
    }
    return TexelCodec.encode(
        format, sum.stream().map(total -> total.asReal().times(1.0 / samples).bits()).toList());
  }
}
