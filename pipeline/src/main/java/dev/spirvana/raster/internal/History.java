package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Formula;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import dev.spirvana.program.Program;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.Probe;
import dev.spirvana.resource.Channel;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import dev.spirvana.resource.TexelCodec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a probe what each primitive does to its pixel. It exists only in a probed draw, which has
 * one thread.
 */
final class History {
  private static final Map<Integer, Probe.Outcome> OUTCOMES =
      Map.of(
          0,
          Probe.Outcome.WRITTEN,
          Fate.STENCIL_FAILED.code(),
          Probe.Outcome.STENCIL_FAILED,
          Fate.DEPTH_FAILED.code(),
          Probe.Outcome.DEPTH_FAILED,
          Fate.DISCARDED.code(),
          Probe.Outcome.DISCARDED);

  private final Probe probe;
  private final Probe.Pixel pixel;
  private final Framebuffer target;

  /** For each primitive of the wave, what becomes of it unless it has a fragment at the pixel. */
  private final List<Probe.Outcome> outcomes = new ArrayList<>();

  private final BitSet overlapping = new BitSet();
  private long firstOfWave;
  private int told;
  private boolean scissored;
  private Probe.Contents contents;
  private @Nullable Program program;

  History(Probe probe, Framebuffer target) {
    this.probe = probe;
    this.pixel = (Probe.Pixel) probe.target();
    this.target = target;
    if (!new Box(0, 0, target.width(), target.height()).contains(pixel.x(), pixel.y())
        || !new Box(0, 0, target.samples(), target.layers())
            .contains(pixel.sample(), pixel.layer())) {
      throw new InvalidInputException(
          "there is no sample %d of pixel %d,%d in layer %d: the framebuffer has %d x %d pixels, %d samples and %d layers"
              .formatted(
                  pixel.sample(),
                  pixel.x(),
                  pixel.y(),
                  pixel.layer(),
                  target.width(),
                  target.height(),
                  target.samples(),
                  target.layers()));
    }
    this.contents = read();
  }

  /** Notes whether a triangle of the next primitive would cover the pixel but for the scissor. */
  void noteOutline(int[] corners, Box scissor) {
    if (!scissor.contains(pixel.x(), pixel.y())) {
      Bin bin = new Bin();
      bin.reset(0, target.samples());
      if (bin.add(
          corners[0],
          corners[1],
          corners[2],
          corners[3],
          corners[4],
          corners[5],
          new Box(pixel.x(), pixel.y(), pixel.x() + 1, pixel.y() + 1))) {
        Spans spans = new Spans(new int[Spans.WORDS], 0);
        SamplePattern pattern = SamplePattern.of(target.samples());
        spans.trace(
            bin.outlines,
            0,
            pixel.x(),
            pixel.x() + 1,
            pixel.y(),
            pixel.y() + 1,
            pattern.x(pixel.sample()),
            pattern.y(pixel.sample()));
        scissored |= spans.has(pixel.y()) && spans.left(pixel.y()) < spans.right(pixel.y());
      }
    }
  }

  /** Whether the part of a triangle that is in front of the eye lies over the sample. */
  boolean isUnder(Corner[] triangle, Window window) {
    SamplePattern pattern = SamplePattern.of(target.samples());
    double x =
        (pixel.x() + (double) pattern.x(pixel.sample()) / Corner.PIXEL - window.offsetX())
            / window.scaleX();
    double y =
        (pixel.y() + (double) pattern.y(pixel.sample()) / Corner.PIXEL - window.offsetY())
            / window.scaleY();
    double[] weights = new double[3];
    double w = 0;
    for (int i = 0; i < 3; i++) {
      Corner a = triangle[(i + 1) % 3];
      Corner b = triangle[(i + 2) % 3];
      weights[i] =
          (a.clipX - x * a.clipW) * (b.clipY - y * b.clipW)
              - (a.clipY - y * a.clipW) * (b.clipX - x * b.clipW);
      w += weights[i] * triangle[i].clipW;
    }
    return !Double.isFinite(w)
        || (w != 0 && weights[0] * w >= 0 && weights[1] * w >= 0 && weights[2] * w >= 0);
  }

  void addPrimitive(Probe.Outcome outcome, boolean overlaps) {
    overlapping.set(outcomes.size(), overlaps || scissored);
    outcomes.add(scissored ? Probe.Outcome.SCISSORED : outcome);
    scissored = false;
  }

  void setProgram(Program next) {
    program = next;
  }

  /** Gives the watched pixel's lane in a batch that is about to run, or -1. */
  int announce(Batch batch, FragmentLanes layout, int count, FacetStore facets) {
    for (int lane = 0; lane < count; lane++) {
      int facet =
          layout.mixed()
              ? batch.input(FragmentLanes.FACET)[lane]
              : batch.parameters()[FragmentLanes.ONLY_FACET];
      if (batch.input(FragmentLanes.PIXEL)[lane] == FragmentLanes.encode(pixel.x(), pixel.y(), lane)
          && (!layout.masked()
              || (batch.input(FragmentLanes.COVERAGE)[lane]
                      & Coverage.bit(pixel.sample(), layout.samples()))
                  != 0)
          && facets.layer(facet) == pixel.layer()) {
        int primitive = facets.ordinal(facet);
        tellUpTo(primitive);
        told = primitive + 1;
        probe.beforeBatch(Objects.requireNonNull(program), batch, lane, firstOfWave + primitive);
        return lane;
      }
    }
    return -1;
  }

  /** Tells what the announced lane reported: the code of a {@link Fate} or 0, and its depth. */
  void record(int fate, float depth) {
    probe.afterBatch();
    Probe.Contents before = contents;
    contents = read();
    probe.record(
        new Probe.Event(
            firstOfWave + told - 1,
            Objects.requireNonNull(OUTCOMES.get(fate)),
            true,
            depth,
            before,
            contents));
  }

  void endWave() {
    tellUpTo(outcomes.size());
    firstOfWave += outcomes.size();
    outcomes.clear();
    told = 0;
  }

  private void tellUpTo(int primitive) {
    for (; told < primitive; told++) {
      probe.record(
          new Probe.Event(
              firstOfWave + told,
              outcomes.get(told),
              overlapping.get(told),
              Float.NaN,
              contents,
              contents));
    }
  }

  private Probe.Contents read() {
    Map<Integer, List<Double>> colors = new TreeMap<>();
    target.colors().forEach((location, view) -> colors.put(location, components(view)));
    ImageView view = target.depthStencil();
    float depth =
        view != null && view.image().format().hasDepth()
            ? components(view).get(0).floatValue()
            : Float.NaN;
    int stencil =
        view != null && view.image().format().hasStencil()
            ? components(view).get(1).intValue()
            : -1;
    return new Probe.Contents(Collections.unmodifiableMap(colors), depth, stencil);
  }

  private List<Double> components(ImageView view) {
    Image image = view.image();
    Format format = image.format();
    int at =
        image.index(
            pixel.x(),
            pixel.y(),
            0,
            pixel.sample(),
            view.baseLayer() + pixel.layer(),
            view.baseLevel());
    int[] packed =
        IntStream.range(0, format.words())
            .map(plane -> image.words()[at + plane * image.planeStride()])
            .toArray();
    int[] words =
        new Formula(packed.length, texel -> TexelCodec.decode(format, texel)).apply(packed);
    int step = words.length / 4;
    List<Double> components = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      Channel.Encoding encoding =
          format.channel(i).map(Channel::encoding).orElse(format.encoding());
      Type.Kind kind =
          !encoding.isInteger()
              ? Type.Kind.FLOAT
              : encoding.isSigned() ? Type.Kind.SINT : Type.Kind.UINT;
      long bits =
          Integer.toUnsignedLong(words[step * i]) | ((long) words[step * i + step - 1] << 32);
      components.add(((Number) new Type.Scalar(kind, 32 * step).decode(bits)).doubleValue());
    }
    return List.copyOf(components);
  }
}
