package dev.spirvana.raster.internal;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.jit.Sweep;
import dev.spirvana.program.Signature;
import dev.spirvana.raster.DepthState;
import dev.spirvana.raster.StencilState;
import dev.spirvana.resource.CompareOp;
import dev.spirvana.semantics.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A plain depth test, run ahead of the shader over a triangle's spans. It marks the samples that
 * pass in a tile's {@link Owners}.
 *
 * @param tests on an attachment that is only a format and a number of samples
 * @param last whether the harness leaves the test to this pass; if not, it writes no depth, and
 *     gives each pixel the outcome for an owner
 */
record DepthPass(DepthStencilTests tests, boolean last) {
  /** The regions. */
  static final int DEPTHS = 0;

  static final int OWNERS = 1;
  static final int SPANS = 2;

  /** The parameters: where the layer starts, the pitch, and the distance between samples. */
  static final int ORIGIN = 0;

  static final int PITCH = 1;
  static final int SAMPLE_STRIDE = 2;

  /** The parameters with the tile's first column, and its end. */
  static final int LEFT = 3;

  static final int RIGHT = 4;

  /** The parameters with the triangle's mark, its anchor, and the three words of its depth. */
  static final int OWNER = 5;

  static final int ANCHOR = 6;
  static final int PLANE = 7;

  /** The counts of fragments. One passes if any of its samples does. */
  static final int COVERED = 0;

  static final int PASSED = 1;

  /** With more, the code would be too large for the JVM to compile. */
  private static final int MOST_SAMPLES = 8;

  private static final List<DepthState.Bounds> USUAL_RANGE = List.of(new DepthState.Bounds(0, 1));
  private static final Set<CompareOp> ORDERS =
      Set.of(
          CompareOp.LESS, CompareOp.LESS_OR_EQUAL, CompareOp.GREATER, CompareOp.GREATER_OR_EQUAL);

  private static final Map<DepthPass, Sweep> SWEEPS = new ConcurrentHashMap<>();

  /** Null unless the tests are no more than an ordering of depths. */
  static @Nullable Sweep sweep(DepthStencilTests tests, boolean last) {
    DepthState depth = tests.depth();
    Signature.ImageShape shape = tests.attachment().shape();
    boolean plain =
        depth.test()
            && ORDERS.contains(depth.compare())
            && depth.bounds() == null
            && tests.stencil().equals(StencilState.OFF)
            && tests.ranges().equals(USUAL_RANGE)
            && shape.samples() <= MOST_SAMPLES;
    if (!plain) {
      return null;
    }
    DepthStencilTests bare =
        new DepthStencilTests(
            new Attachment(
                DEPTHS, new Signature.ImageShape(shape.format(), shape.samples(), 0, 1, 0, 1)),
            DepthState.of(true, last && depth.write(), depth.compare()),
            StencilState.OFF,
            USUAL_RANGE);
    return SWEEPS.computeIfAbsent(new DepthPass(bare, last), pass -> new Sweep(1, pass::define));
  }

  private void define(Sweep.Row row) {
    int samples = tests.attachment().shape().samples();
    Int inTile = row.number().and(Tiling.MAX_HEIGHT - 1);
    List<Int> lefts =
        Words.generate(samples, sample -> row.read(SPANS, inTile.plus(Spans.lefts(sample))));
    List<Int> rights =
        Words.generate(samples, sample -> row.read(SPANS, inTile.plus(Spans.rights(sample))));
    Int x =
        row.columns(
            Words.reduce(lefts, Int::min), Words.reduce(rights, Int::max), row.parameter(RIGHT));
    List<Bool> covered =
        samples == 1 ? List.of(row.inside()) : Words.zip(lefts, rights, row::inside);
    List<Bool> passed =
        Words.generate(samples, sample -> test(row, x, sample, covered.get(sample)));
    Int origin = inTile.times(Owners.PITCH).minus(row.parameter(LEFT));
    if (!last) {
      Owners.mark(row, OWNERS, origin, covered, passed.get(0).bits());
    } else {
      Owners.mark(row, OWNERS, origin, passed, row.parameter(OWNER));
      row.count(COVERED, Words.reduce(covered, Bool::or));
      row.count(PASSED, Words.reduce(passed, Bool::or));
    }
  }

  private Bool test(Sweep.Row row, Int x, int sample, Bool covered) {
    Real z =
        Facet.plane(
            row.parameter(ANCHOR),
            Words.generate(3, word -> row.parameter(PLANE + word)),
            x,
            row.number(),
            SamplePattern.of(tests.attachment().shape().samples()).offset(x.constant(sample)));
    Int origin =
        row.number()
            .times(row.parameter(PITCH))
            .plus(row.parameter(ORIGIN).plus(row.parameter(SAMPLE_STRIDE).times(sample)));
    Real clamped = z.clamp(0, 1);
    List<Int> texel = new ArrayList<>(List.of(row.load(DEPTHS, origin)));
    Bool passed = covered.and(tests.depthTest(clamped, texel));
    if (tests.depth().write()) {
      DepthStencilTests.replace(texel, tests.channel(0), clamped.bits(), passed);
      row.store(DEPTHS, origin, texel.get(0));
    }
    return passed;
  }
}
