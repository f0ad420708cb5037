package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.model.Limits;
import dev.spirvana.program.Harness;
import dev.spirvana.semantics.Words;

/**
 * How a batch of fragments is laid out: what {@link FragmentQueue} writes and a harness reads.
 *
 * @param columns whether a mixed batch gets its facets in columns; see {@link #wordStride}
 * @param perSample whether a lane stands for one sample, not for a pixel
 * @param layered whether the facet says which layer it is in
 */
record FragmentLanes(
    Packing packing,
    int capacity,
    boolean columns,
    boolean quads,
    int samples,
    boolean perSample,
    boolean layered) {
  /** What a batch's lanes have in common. That much is computed once for all of them. */
  enum Packing {
    /** Nothing: each lane has a facet of its own. */
    MIXED,
    FACET,
    /** A facet and a row, in which they are one span. */
    SPAN
  }

  /** The capacity for large targets. It halves what each batch costs beside its lanes. */
  static final int MOST = 2 * Limits.FRAGMENT_LANES;

  /** The input that holds a lane's pixel; see {@link #encode}. */
  static final int PIXEL = 0;

  static final int FACET = 1;
  static final int COVERAGE = 2;
  static final int SAMPLE = 3;

  static final int USED = 0;
  static final int VIEW = 1;

  /** The parameter that stands for the FACET input in a batch that is not mixed. */
  static final int ONLY_FACET = 2;

  /** The parameter that stands for the PIXEL input in a batch of one span. */
  static final int ONLY_PIXEL = 3;

  static final int FACETS = Batch.FIRST_HOST;

  /** The region with a {@link Fate} for each lane, and after those a depth for each. */
  static final int REPORT = FACETS + 1;

  static final int DEPTH_STENCIL = FACETS + 2;
  static final int FIRST_COLOR = FACETS + 3;

  /** A lane's pixel less its number, which is the same all along a span. */
  static int encode(int x, int y, int lane) {
    return Facet.pack(x, y) - lane;
  }

  FragmentLanes with(Packing value) {
    return new FragmentLanes(value, capacity, columns, quads, samples, perSample, layered);
  }

  FragmentLanes withoutColumns() {
    return new FragmentLanes(packing, capacity, false, quads, samples, perSample, layered);
  }

  boolean mixed() {
    return packing == Packing.MIXED;
  }

  /**
   * The distance between a facet's words. Where facets come in order, a vector of lanes finds each
   * word of all its facets side by side if they stand in columns.
   */
  int wordStride() {
    return mixed() && columns ? FacetStore.COLUMNS : 1;
  }

  boolean oneSpan() {
    return packing == Packing.SPAN;
  }

  /** Whether lanes need the COVERAGE input. */
  boolean masked() {
    return quads || samples > 1;
  }

  /** Whether the batch is a few long spans, whose texels come through {@link Staging}. */
  boolean staged() {
    return !mixed() && !quads;
  }

  Int x(Builder builder) {
    Int pixel = oneSpan() ? builder.parameter(ONLY_PIXEL) : builder.input(PIXEL);
    return pixel.plus(builder.lane()).and(0xffff);
  }

  Int y(Builder builder) {
    Int pixel =
        oneSpan() ? builder.parameter(ONLY_PIXEL) : builder.input(PIXEL).plus(builder.lane());
    return pixel.shiftRight(16);
  }

  Int layer(Builder builder) {
    return layered
        ? facet(builder, Facet.FLAGS).shiftRight(Facet.LAYER_SHIFT)
        : builder.parameter(VIEW);
  }

  Int viewport(Builder builder) {
    return facet(builder, Facet.FLAGS)
        .field(Facet.VIEWPORT_SHIFT, Facet.LAYER_SHIFT - Facet.VIEWPORT_SHIFT, false);
  }

  Bool front(Builder builder) {
    return facet(builder, Facet.FLAGS).and(1).nonZero();
  }

  Int facet(Builder builder, int word) {
    return builder
        .address(
            builder.integer(FACETS), mixed() ? builder.input(FACET) : builder.parameter(ONLY_FACET))
        .immutable()
        .plus(word * wordStride())
        .load();
  }

  /** The samples that the primitive covers. */
  Coverage coverage(Builder builder) {
    Int used = builder.lane().lessThan(builder.parameter(USED)).bits();
    return new Coverage(this, masked() ? used.and(builder.input(COVERAGE)) : used);
  }

  /** How many samples a lane may write. */
  int slots() {
    return perSample ? 1 : samples;
  }

  Int sample(Builder builder, int slot) {
    return perSample ? builder.input(SAMPLE) : builder.integer(slot);
  }

  /** Where a sample is, from the pixel's centre. */
  Harness.Position.Offset offset(Int sample) {
    return samples == 1 ? centre(sample.builder()) : SamplePattern.of(samples).offset(sample);
  }

  static Harness.Position.Offset centre(Builder builder) {
    return new Harness.Position.Offset(builder.real(0), builder.real(0));
  }

  /** A plane of the facet, at a position in the lane's pixel. */
  Real plane(int word, Harness.Position.Offset offset) {
    Builder builder = offset.x().builder();
    return Facet.plane(
        facet(builder, Facet.ANCHOR),
        Words.generate(3, i -> facet(builder, word + i)),
        x(builder),
        y(builder),
        offset);
  }
}
