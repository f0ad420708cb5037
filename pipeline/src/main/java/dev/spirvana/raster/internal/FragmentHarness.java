package dev.spirvana.raster.internal;

import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Invocation;
import dev.spirvana.raster.Multisample;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.ExecutionMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that happens to a fragment around its shader: interpolation, the tests, coverage and
 * blending.
 *
 * @param discards whether the shader or alpha-to-coverage can drop samples
 * @param probed whether each lane's depth is reported too
 */
record FragmentHarness(
    FragmentLanes layout,
    FragmentInputs inputs,
    @Nullable DepthStencilTests tests,
    Timing timing,
    Multisample multisample,
    Ports outputs,
    List<ColorOutput> colors,
    boolean discards,
    boolean probed)
    implements Harness {
  /** The scratch word with the samples that are still alive. */
  private static final int ALIVE = 0;

  /** Makes lane {@code i} of a quad see lane {@code i ^ 1}, and {@code i ^ 2}. */
  private static final int ACROSS = 0b10_11_00_01;

  private static final int DOWN = 0b01_00_11_10;

  /** When depth and stencil are tested. */
  enum Timing {
    EARLY,
    LATE,

    /** Early without writing, to spare the shader, and again late. */
    TWICE
  }

  FragmentHarness with(FragmentLanes.Packing packing) {
    return new FragmentHarness(
        layout.with(packing),
        inputs,
        tests,
        timing,
        multisample,
        outputs,
        colors,
        discards,
        probed);
  }

  /** For fragments that have passed their tests, and come in no order of their facets. */
  FragmentHarness behindDepthPass() {
    return new FragmentHarness(
        layout.withoutColumns(),
        inputs,
        null,
        timing,
        multisample,
        outputs,
        colors,
        discards,
        probed);
  }

  /** Whether fragments can be dropped, so that lanes report their {@link Fate}. */
  boolean reports() {
    return tests != null || discards || probed || multisample.sampleMask() != -1;
  }

  @Override
  public int lanes() {
    return layout.capacity();
  }

  @Override
  public Bool begin(Invocation invocation) {
    Builder builder = invocation.builder();
    Coverage covered = layout.coverage(builder);
    Coverage unmasked = unmasked(builder);
    Coverage alive = unmasked;
    Int fate = Fate.DISCARDED.where(covered.any().and(unmasked.any().not()));
    if (tests != null && timing != Timing.LATE) {
      DepthStencilTests.Result result = tests.apply(alive, timing == Timing.EARLY, null, null);
      alive = result.passed();
      fate = fate.or(result.fate());
      invocation.setScratch(ALIVE, alive.word());
    }
    report(
        builder.bool(true), fate, layout.plane(Facet.DEPTH, FragmentLanes.centre(builder)).bits());
    inputs.provide(
        invocation,
        layout,
        invocation.program().entry().has(ExecutionMode.PostDepthCoverage) ? alive : unmasked);
    if (!layout.quads()) {
      return alive.any();
    }
    invocation.setHelper(alive.any().not());
    Int pair = alive.any().bits().or(alive.any().bits().fromQuad(ACROSS));
    return pair.or(pair.fromQuad(DOWN)).asBool();
  }

  private Coverage unmasked(Builder builder) {
    return layout.coverage(builder).within(builder.integer(multisample.sampleMask()));
  }

  @Override
  public void end(Invocation invocation) {
    Builder builder = invocation.builder();
    Coverage alive =
        tests != null && timing != Timing.LATE
            ? new Coverage(layout, invocation.scratch(ALIVE))
            : unmasked(builder);
    Coverage shaded = alive.only(invocation.active());
    Coverage kept = discards ? survivors(invocation, shaded) : shaded;
    Int fate = Fate.DISCARDED.where(kept.any().not());
    Int depth = timing == Timing.LATE ? output(invocation, Port.key(BuiltIn.FragDepth, 0)) : null;
    boolean late = tests != null && timing != Timing.EARLY;
    if (tests != null && late) {
      DepthStencilTests.Result result =
          tests.apply(
              kept, true, depth, output(invocation, Port.key(BuiltIn.FragStencilRefEXT, 0)));
      kept = result.passed();
      fate = fate.or(result.fate());
    }
    if (discards || late || depth != null) {
      report(shaded.any(), fate, depth);
    }
    for (ColorOutput color : colors) {
      color.write(invocation, outputs, kept, multisample.alphaToOne());
    }
  }

  private Coverage survivors(Invocation invocation, Coverage shaded) {
    Coverage kept = shaded.only(invocation.discarded().not());
    Int mask = output(invocation, Port.key(BuiltIn.SampleMask, 0));
    kept = mask == null ? kept : kept.within(mask);
    Int alpha = output(invocation, 3);
    if (alpha == null || !multisample.alphaToCoverage()) {
      return kept;
    }
    Int count = alpha.asReal().clamp(0, 1).times(layout.samples()).roundSmall();
    return kept.within(count.constant(1).shiftLeft(count).minus(1));
  }

  /** A word that the shader writes, if it does. */
  private @Nullable Int output(Invocation invocation, int key) {
    int row = outputs.row(key);
    return row < 0 ? null : outputs.get(row).read(invocation);
  }

  private void report(Bool mask, Int fate, @Nullable Int depth) {
    Builder builder = mask.builder();
    Address report = builder.address(builder.integer(FragmentLanes.REPORT), builder.lane());
    if (reports()) {
      report.store(mask, fate);
    }
    if (probed && depth != null) {
      report.plus(FragmentLanes.MOST).store(mask, depth);
    }
  }

  @Override
  public Int interpolate(Invocation invocation, Variable input, int word, Position position) {
    return inputs.interpolate(invocation, layout, input, word, position);
  }

  @Override
  public List<Int> pixel(Builder builder) {
    return List.of(layout.x(builder), layout.y(builder), layout.layer(builder));
  }
}
