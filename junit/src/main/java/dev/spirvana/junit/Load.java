package dev.spirvana.junit;

import dev.spirvana.source.Stage;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Injects a {@link dev.spirvana.Shader}, or a {@link dev.spirvana.Pipeline} of several, into a
 * parameter or field. Each file is compiled once for a test run; shaders are immutable, so parallel
 * tests can share them.
 *
 * <pre>{@code
 * @Test
 * void fadesWithDistance(@Load("shaders/lighting.frag") Shader shader) {
 *   assertThat(shader.function("attenuate").call(2.0f)).isCloseTo(0.25f, ulps(4));
 * }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.PARAMETER, ElementType.FIELD})
@ExtendWith(ShaderExtension.class)
public @interface Load {
  /** A path or a name on the class path; for a pipeline, one for each stage, in order. */
  String[] value();

  /** Macros, each as {@code NAME} or {@code NAME=value}. */
  String[] defines() default {};

  /** The stage of each file, where names and content leave it open. */
  Stage[] stage() default {};

  /** The entry point of each file, where there are several or the source is HLSL. */
  String[] entryPoint() default {};
}
