package dev.spirvana.semantics.image;

import dev.spirvana.ir.Exponentials;
import dev.spirvana.ir.Real;
import dev.spirvana.resource.Sampler;
import dev.spirvana.semantics.Words;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The level of detail of a lookup, and the line along which an anisotropic one is spread.
 *
 * @param unclamped the level with its biases, before the sampler's bounds
 * @param taps how many lookups to average
 * @param spread the longer of the two gradients, in the lookup's own coordinates; empty if
 *     isotropic
 */
record Detail(Real lod, Real unclamped, Real taps, List<Real> spread) {
  private static final double LARGEST_BIAS = 16;

  /** The change of each coordinate from one pixel to the next. */
  record Gradient(List<Real> alongX, List<Real> alongY) {}

  /** How an instruction chooses: by a level or, without one, by a gradient. */
  record Choice(
      @Nullable Real level,
      Supplier<Gradient> gradient,
      @Nullable Real bias,
      @Nullable Real least) {}

  /**
   * Follows Vulkan's "Scale Factor Operation" and "LOD Operation".
   *
   * @param inTexels converts a gradient to texels of the first level
   */
  static Detail of(Choice choice, Sampler sampler, UnaryOperator<List<Real>> inTexels) {
    Real level = choice.level();
    if (level != null) {
      return biased(level, choice, sampler, level.constant(1), List.of());
    }
    Gradient gradient = choice.gradient().get();
    Real alongX = squaredLength(inTexels.apply(gradient.alongX()));
    Real alongY = squaredLength(inTexels.apply(gradient.alongY()));
    Real longer = alongX.max(alongY);
    Real taps = longer.constant(1);
    List<Real> spread = List.of();
    if (sampler.maxAnisotropy() > 1) {
      taps = longer.over(alongX.min(alongY)).sqrt().ceil().clamp(1, sampler.maxAnisotropy());
      spread =
          Words.zip(
              gradient.alongX(), gradient.alongY(), (x, y) -> alongY.lessThan(alongX).select(x, y));
    }
    return biased(
        Exponentials.log2(longer.over(taps.times(taps))).times(0.5), choice, sampler, taps, spread);
  }

  private static Detail biased(
      Real base, Choice choice, Sampler sampler, Real taps, List<Real> spread) {
    Real bias = base.constant(sampler.lodBias());
    Real unclamped =
        base.plus(
            (choice.bias() == null ? bias : bias.plus(choice.bias()))
                .clamp(-LARGEST_BIAS, LARGEST_BIAS));
    Real raised = choice.least() == null ? unclamped : unclamped.max(choice.least());
    return new Detail(raised.clamp(sampler.minLod(), sampler.maxLod()), unclamped, taps, spread);
  }

  private static Real squaredLength(List<Real> vector) {
    return Words.reduce(Words.map(vector, x -> x.times(x)), (a, b) -> a.plus(b));
  }
}
