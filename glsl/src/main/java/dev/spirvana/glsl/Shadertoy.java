package dev.spirvana.glsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The uniforms and the {@code main} that Shadertoy puts around an image shader. */
final class Shadertoy {
  private record Uniform(String type, String name, @Nullable Object initial) {}

  private static final List<Uniform> UNIFORMS =
      List.of(
          new Uniform("vec3", "iResolution", null),
          new Uniform("float", "iTime", 0f),
          new Uniform("float", "iGlobalTime", 0f),
          new Uniform("float", "iTimeDelta", 1 / 60f),
          new Uniform("float", "iFrameRate", 60f),
          new Uniform("int", "iFrame", 0),
          new Uniform("vec4", "iMouse", Collections.nCopies(4, 0f)),
          new Uniform("vec4", "iDate", Collections.nCopies(4, 0f)),
          new Uniform("float", "iSampleRate", 44100f),
          new Uniform("float[4]", "iChannelTime", Collections.nCopies(4, 0f)),
          new Uniform("vec3[4]", "iChannelResolution", null),
          new Uniform("sampler2D", "iChannel0", null),
          new Uniform("sampler2D", "iChannel1", null),
          new Uniform("sampler2D", "iChannel2", null),
          new Uniform("sampler2D", "iChannel3", null));

  private Shadertoy() {}

  /** Declares the uniforms that the source uses and does not declare, and notes their defaults. */
  static List<Token> declareUniforms(List<Token> tokens, Map<String, Object> defaults) {
    Set<String> used = Tokens.words(tokens);
    List<Declaration> declarations = Declaration.split(tokens);
    List<Token> result = new ArrayList<>();
    for (Uniform uniform : UNIFORMS) {
      if (used.contains(uniform.name())) {
        boolean declared =
            declarations.stream()
                .anyMatch(
                    d -> new Declaration(Tokens.split(d.tokens(), "=").get(0)).has(uniform.name()));
        if (!declared) {
          result.addAll(Tokens.generated("uniform " + uniform.type() + " " + uniform.name() + ";"));
          if (uniform.initial() != null) {
            defaults.put(uniform.name(), uniform.initial());
          }
        }
      }
    }
    result.addAll(tokens);
    return result;
  }

  /** The site shows an image as opaque, so most shaders leave anything at all in alpha. */
  static List<Token> entryPoint() {
    return Tokens.generated(
        """
        layout(location = 0) out vec4 %1$sfragColor;
        void main() {
          vec4 spirvana_color = vec4(0.0);
          mainImage(spirvana_color, gl_FragCoord.xy);
          %1$sfragColor = vec4(spirvana_color.rgb, 1.0);
        }
        """
            .formatted(Names.RENAMED));
  }
}
