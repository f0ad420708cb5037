package dev.spirvana.junit;

import dev.spirvana.Picture;
import dev.spirvana.Value;

/**
 * Assertions on what shaders give. They can be imported statically beside AssertJ's.
 *
 * <pre>{@code
 * assertThat(shader.function("attenuate").call(2.0f)).isCloseTo(0.25f, ulps(4));
 * assertThat(shader.run().get("color")).isCloseTo(vec(1, 0.5, 0, 1), absolute(1e-6));
 * assertThat(shader.render(256, 256)).matchesGolden();
 * }</pre>
 */
public final class ShaderAssertions {
  private ShaderAssertions() {}

  public static ValueAssert assertThat(Value actual) {
    return new ValueAssert(actual.name(), actual.toJava(), actual::capture);
  }

  public static PictureAssert assertThat(Picture actual) {
    return new PictureAssert(actual, 0, 0);
  }

  /** At most so many representable numbers apart, in the type of the actual value. */
  public static Tolerance ulps(long count) {
    return new Tolerance(0, count);
  }

  /** At most this far apart. */
  public static Tolerance absolute(double distance) {
    return new Tolerance(distance, 0);
  }

  /** The components of an expected vector, matrix or array. */
  public static double[] vec(double... components) {
    return components.clone();
  }
}
