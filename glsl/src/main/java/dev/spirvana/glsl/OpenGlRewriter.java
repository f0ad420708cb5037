package dev.spirvana.glsl;

import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.source.Stage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the tokens of any OpenGL or WebGL shader into GLSL 460 under relaxed Vulkan rules. */
final class OpenGlRewriter {
  /** Extensions of GLSL ES 100 that desktop GLSL has built in. */
  static final List<String> ES_EXTENSIONS =
      List.of(
          "GL_OES_standard_derivatives",
          "GL_EXT_shader_texture_lod",
          "GL_EXT_frag_depth",
          "GL_EXT_draw_buffers",
          "GL_EXT_shadow_samplers");

  private static final Pattern BUILT_IN_EXTENSION =
      Pattern.compile(
          "#extension\\s+(SPIRVANA_\\w+|GL_OES_EGL_image_external\\w*|GL_(EXT_(gpu_shader4|texture_array)|ARB_(draw_buffers|draw_instanced|shader_storage_buffer_object|shading_language_include)))\\b.*");
  private static final Pattern OLD_SAMPLING =
      Pattern.compile("(texture|shadow)(?:[123]D|Cube)(?:Rect|Array)?(Proj)?(Lod|Grad)?(EXT|ARB)?");
  private static final Pattern FIXED_FUNCTION =
      Pattern.compile(
          "ftransform|gl_(\\w*Matrix\\w*|Vertex|Normal|NormalScale|(Front|Back)?(Secondary)?Color|MultiTexCoord\\d|TexCoord|Fog\\w*|Light\\w+|(Front|Back)(Material|Light\\w+)|Clip(Vertex|Plane)|(Eye|Object)Plane[STRQ]|TextureEnvColor|Point|DepthRange)");
  private static final Map<String, String> REPLACEMENTS =
      Map.of(
          "gl_FragColor", Names.RENAMED + "gl_FragColor",
          "gl_FragData", Names.RENAMED + "gl_FragData",
          "gl_FragDepthEXT", "gl_FragDepth",
          "gl_InstanceIDARB", "gl_InstanceID",
          "samplerExternalOES", "sampler2D");
  private static final int MAX_DRAW_BUFFERS = 8;

  private final List<Token> tokens;
  private final Stage stage;
  private final Set<String> clashes;
  private final Set<String> functions = new HashSet<>();
  private final List<Token> output = new ArrayList<>();

  private OpenGlRewriter(List<Token> tokens, Version version, Stage stage) {
    this.tokens = tokens;
    this.stage = stage;
    this.clashes = Names.clashes(tokens, version);
    Declaration.split(tokens).forEach(d -> d.function().ifPresent(f -> functions.add(f.name())));
  }

  static List<Token> rewrite(List<Token> tokens, Version version, Stage stage) {
    return new OpenGlRewriter(tokens, version, stage).run();
  }

  private List<Token> run() {
    declareOutputs();
    Set<Integer> shadowEnds = new HashSet<>();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.isDirective() && BUILT_IN_EXTENSION.matcher(token.text()).matches()) {
        continue;
      }
      Matcher sampling = OLD_SAMPLING.matcher(token.text());
      boolean called = Token.at(tokens, i + 1).is("(");
      if (called && sampling.matches() && !functions.contains(token.text())) {
        // Desktop shadow lookups returned a vector; today's return a float.
        if (sampling.group(1).equals("shadow") && sampling.group(4) == null) {
          output.addAll(List.of(token.withText("vec4"), token.withText("(")));
          shadowEnds.add(Tokens.closing(tokens, i + 1));
        }
        output.add(
            token.withText(
                "texture"
                    + Objects.toString(sampling.group(2), "")
                    + Objects.toString(sampling.group(3), "")));
      } else {
        output.add(token.isWord() ? token.withText(word(token, called)) : token);
      }
      if (shadowEnds.contains(i)) {
        output.add(token);
      }
    }
    return output;
  }

  private String word(Token token, boolean called) {
    String word = token.text();
    if (clashes.contains(word) && (!called || functions.contains(word))) {
      return Names.RENAMED + word;
    }
    if (FIXED_FUNCTION.matcher(word).matches() && !functions.contains(word)) {
      throw new UnsupportedFeatureException(
          token.place()
              + ": '"
              + word
              + "' is fixed-function state, which is not supported. Declare a uniform, attribute or varying in its place");
    }
    return switch (word) {
      case "attribute" -> "in";
      case "varying" -> stage == Stage.VERTEX ? "out" : "in";
      case "origin_upper_left", "pixel_center_integer" ->
          throw new UnsupportedFeatureException(
              token.place()
                  + ": the layout '"
                  + word
                  + "' is not supported. Adjust gl_FragCoord in the shader instead");
      default -> REPLACEMENTS.getOrDefault(word, word);
    };
  }

  private void declareOutputs() {
    if (Declaration.split(tokens).stream()
        .anyMatch(d -> d.has("out") && (d.has("gl_FragColor") || d.has("gl_FragData")))) {
      return;
    }
    int drawBuffers = 0;
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).is("gl_FragData")) {
        String index = Token.at(tokens, i + 2).text();
        boolean literal = index.matches("[0-7]") && Token.at(tokens, i + 3).is("]");
        drawBuffers =
            Math.max(drawBuffers, literal ? Integer.parseInt(index) + 1 : MAX_DRAW_BUFFERS);
      }
    }
    String declaration = "layout(location = 0) out vec4 " + Names.RENAMED;
    if (stage == Stage.FRAGMENT && drawBuffers > 0) {
      output.addAll(Tokens.generated(declaration + "gl_FragData[" + drawBuffers + "];"));
    } else if (stage == Stage.FRAGMENT
        && tokens.stream().anyMatch(token -> token.is("gl_FragColor"))) {
      output.addAll(Tokens.generated(declaration + "gl_FragColor;"));
    }
  }
}
