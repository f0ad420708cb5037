package dev.spirvana.raster.internal;

import dev.spirvana.jit.Sweep;
import dev.spirvana.spirv.BuiltIn;
import org.jspecify.annotations.Nullable;

/**
 * What may be done ahead of a fragment shader, because nobody can see the difference.
 *
 * @param depthPass a {@link DepthPass}, if there is one
 * @param testsFirst whether that pass is the depth test, done for a whole tile before any of it is
 *     shaded; if not, the harness tests, and the pass only cuts spans to what can pass
 */
record Shortcuts(@Nullable Sweep depthPass, boolean testsFirst) {
  private static final Shortcuts NONE = new Shortcuts(null, false);

  /** {@code harness} does all the tests itself. */
  static Shortcuts of(FragmentHarness harness, ShaderTraits traits) {
    FragmentLanes lanes = harness.layout();
    DepthStencilTests tests = harness.tests();
    if (tests == null
        || harness.timing() == FragmentHarness.Timing.LATE
        || traits.seesBatches()
        || harness.probed()
        || lanes.layered()
        || harness.multisample().sampleMask() != -1) {
      return NONE;
    }
    boolean lastShows =
        !harness.discards()
            && (lanes.samples() == 1
                || !(lanes.quads() || lanes.perSample() || traits.seesCoverage()))
            && harness.colors().stream().allMatch(ColorOutput::overwrites);
    // A helper that is trimmed away would show its neighbours another SampleMask.
    boolean trims = lanes.samples() == 1 && !(lanes.quads() && traits.reads(BuiltIn.SampleMask));
    Sweep pass = lastShows || trims ? DepthPass.sweep(tests, lastShows) : null;
    return pass == null ? NONE : new Shortcuts(pass, lastShows);
  }
}
