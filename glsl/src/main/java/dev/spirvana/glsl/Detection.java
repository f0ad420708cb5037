package dev.spirvana.glsl;

import dev.spirvana.source.Language;
import dev.spirvana.source.Source;
import dev.spirvana.source.Stage;
import dev.spirvana.source.internal.FileNames;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a source's language and stage from its name and its tokens. */
final class Detection {
  /** The parts of a file name, and the words of a source, that belong to one stage. */
  private record Signs(Stage stage, Set<String> nameParts, Set<String> words) {
    Signs(Stage stage, String nameParts, String words) {
      this(stage, setOf(nameParts), setOf(words));
    }
  }

  /** In order of precedence: a geometry shader writes {@code gl_Position} too. */
  private static final List<Signs> SIGNS =
      List.of(
          new Signs(
              Stage.COMPUTE,
              "comp compute cs csh",
              "local_size_x local_size_y local_size_z local_size_x_id gl_GlobalInvocationID gl_LocalInvocationID numthreads"),
          new Signs(
              Stage.GEOMETRY, "geom geometry gs gsh", "EmitVertex max_vertices maxvertexcount"),
          new Signs(
              Stage.TESSELLATION_EVALUATION,
              "tese tesseval tseval tes ds",
              "gl_TessCoord SV_DomainLocation"),
          new Signs(
              Stage.TESSELLATION_CONTROL,
              "tesc tesscontrol tsctrl tcs hs",
              "gl_out gl_TessLevelOuter patchconstantfunc"),
          new Signs(
              Stage.FRAGMENT,
              "frag fragment fs fsh fp fshader glslf ps psh pixel",
              "gl_FragCoord gl_FragColor gl_FragData gl_FragDepth gl_FrontFacing gl_PointCoord discard dFdx dFdy fwidth subpassLoad mainImage SV_Target SV_TARGET SV_Target0 SV_TARGET0"),
          new Signs(
              Stage.VERTEX,
              "vert vertex vs vsh vp vshader glslv",
              "gl_Position gl_PointSize attribute gl_VertexID gl_VertexIndex SV_Position SV_POSITION"));

  private static final Pattern PRAGMA =
      Pattern.compile("#\\s*pragma\\s+shader_stage\\s*\\(\\s*(\\w+)");
  private static final Set<String> HLSL_EXTENSIONS = setOf("hlsl hlsli fx fxh");
  private static final Pattern HLSL_WORD =
      Pattern.compile("\\bcbuffer\\s+\\w|\\[numthreads|:\\s*SV_[A-Z]");
  private static final Set<String> VULKAN_WORDS =
      setOf(
          "push_constant constant_id input_attachment_index gl_VertexIndex gl_InstanceIndex buffer_reference local_size_x_id");
  private static final Set<String> OPENGL_WORDS =
      setOf(
          "attribute varying gl_FragColor gl_FragData gl_VertexID gl_InstanceID atomic_uint ftransform gl_Vertex gl_Color gl_TexCoord");

  private Detection() {}

  static boolean isHlsl(Source source, String text) {
    return extensions(source.name()).stream().anyMatch(HLSL_EXTENSIONS::contains)
        || (!Version.DIRECTIVE.matcher(text).find() && HLSL_WORD.matcher(text).find());
  }

  /** The dialect that a version suggests until the tokens say otherwise. */
  static Language usualDialect(Version version) {
    return version.isBefore(420, 310) ? Language.OPENGL_GLSL : Language.VULKAN_GLSL;
  }

  static Language dialect(List<Token> tokens, Version version) {
    List<Declaration> declarations = Declaration.split(tokens);
    Set<String> functions = new HashSet<>();
    declarations.forEach(d -> d.function().ifPresent(function -> functions.add(function.name())));
    if (functions.contains("mainImage") && !functions.contains("main")) {
      return Language.SHADERTOY;
    }
    Set<String> words = Tokens.words(tokens);
    if (!Collections.disjoint(words, VULKAN_WORDS)
        || declarations.stream().anyMatch(d -> d.has("layout") && d.mentions("set"))) {
      return Language.VULKAN_GLSL;
    }
    if (!Collections.disjoint(words, OPENGL_WORDS)
        || declarations.stream().anyMatch(d -> d.isLooseUniform() || isVaryingWithoutLocation(d))) {
      return Language.OPENGL_GLSL;
    }
    return usualDialect(version);
  }

  private static boolean isVaryingWithoutLocation(Declaration declaration) {
    return (declaration.has("in") || declaration.has("out"))
        && !declaration.has("layout")
        && !declaration.mentions("location")
        && declaration.tokens().stream().noneMatch(token -> token.text().startsWith("gl_"));
  }

  /** The stage that the file states: by {@code #pragma shader_stage}, or in an extension. */
  static Optional<Stage> statedStage(Source source, String text) {
    Matcher pragma = PRAGMA.matcher(text);
    return named(pragma.find() ? List.of(pragma.group(1)) : extensions(source.name()));
  }

  /** The stage that the content implies, or else a word of the name, as in {@code blur_fs.glsl}. */
  static Optional<Stage> impliedStage(Source source, List<Token> tokens) {
    Set<String> words = Tokens.words(tokens);
    List<Stage> stages =
        SIGNS.stream()
            .filter(signs -> !Collections.disjoint(words, signs.words()))
            .map(Signs::stage)
            .toList();
    // A library of helpers for fragments may sit beside a vertex shader's main, and the reverse.
    if (!stages.isEmpty() && !(stages.get(0) == Stage.FRAGMENT && words.contains("gl_Position"))) {
      return Optional.of(stages.get(0));
    }
    String spaced = FileNames.base(source.name()).replaceAll("(?<=[a-z])(?=[A-Z])", " ");
    return named(List.of(spaced.toLowerCase(Locale.ROOT).split("[^a-z]+", -1)));
  }

  private static Optional<Stage> named(List<String> parts) {
    return parts.stream()
        .flatMap(part -> SIGNS.stream().filter(signs -> signs.nameParts().contains(part)))
        .map(Signs::stage)
        .reduce((earlier, later) -> later);
  }

  private static List<String> extensions(String name) {
    return Stream.of(FileNames.base(name).toLowerCase(Locale.ROOT).split("\\.", -1))
        .skip(1)
        .toList();
  }

  private static Set<String> setOf(String words) {
    return Set.of(words.split(" ", -1));
  }
}
