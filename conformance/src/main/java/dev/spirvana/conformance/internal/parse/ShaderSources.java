package dev.spirvana.conformance.internal.parse;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.IncludeResolver;
import dev.spirvana.source.Language;
import dev.spirvana.source.Source;
import dev.spirvana.source.SourceCompiler;
import dev.spirvana.source.Stage;
import dev.spirvana.source.internal.FileNames;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.SpirvReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the shader text of a script into SPIR-V, when asked, with the script's line numbers. */
final class ShaderSources {
  private static final Pattern VERSION =
      Pattern.compile("^[ \t]*+#[ \t]*+version\\b.*+", Pattern.MULTILINE);
  private static final Pattern TARGET =
      Pattern.compile("(spv|vulkan)1\\.([0-6])(?:spv1\\.([0-6]))?");

  private static final int NEWEST_SPIRV = 6;

  /** The N of the newest SPIR-V 1.N that each Vulkan 1.x takes. */
  private static final List<Integer> SPIRV_OF_VULKAN = List.of(0, 3, 5, 6);

  private static final String PASSTHROUGH =
      """
      OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint Vertex %main "main" %position %gl_Position
      OpName %position "position"
      OpDecorate %position Location 0
      OpDecorate %gl_Position BuiltIn Position
      %void = OpTypeVoid
      %action = OpTypeFunction %void
      %float = OpTypeFloat 32
      %vec4 = OpTypeVector %float 4
      %input = OpTypePointer Input %vec4
      %output = OpTypePointer Output %vec4
      %position = OpVariable %input Input
      %gl_Position = OpVariable %output Output
      %main = OpFunction %void None %action
      %start = OpLabel
      %value = OpLoad %vec4 %position
      OpStore %gl_Position %value
      OpReturn
      OpFunctionEnd
      """;

  /** The forms of a shader's text. */
  enum Form {
    GLSL,
    HLSL,
    ASSEMBLY,
    HEX
  }

  /**
   * Text that may be part of a file.
   *
   * @param linesBefore the file's lines that come before it
   */
  record Excerpt(String file, int linesBefore, String text) {
    static Excerpt of(Source file) {
      return new Excerpt(file.name(), 0, file.text());
    }

    /** The text on its own lines, but for a {@code #version}, which GLSL ES wants on the first. */
    Source inPlace() {
      Matcher version = VERSION.matcher(text);
      String blank = "\n".repeat(linesBefore);
      return new Source(
          file,
          linesBefore > 0 && version.find()
              ? version.group() + blank + version.replaceFirst("")
              : blank + text);
    }
  }

  private final Map<String, Source> virtualFiles = new HashMap<>();

  /** Declares a file that shaders can be made from or include. */
  void addVirtualFile(String path, String text) {
    String name = FileNames.normalize(path);
    Declarations.declare(virtualFiles, "virtual file", name, new Source(name, text));
  }

  Source virtualFile(String path) {
    Source file = virtualFiles.get(FileNames.normalize(path));
    if (file == null) {
      throw new InvalidInputException(
          "there is no VIRTUAL_FILE " + Tokens.quote(path) + " before this line");
    }
    return file;
  }

  private Optional<Source> include(String path, String includer) {
    return Stream.of(includer + "/../" + path, path)
        .map(name -> virtualFiles.get(FileNames.normalize(name)))
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** The N of the SPIR-V 1.N that a {@code TARGET_ENV} stands for. */
  static int spirvMinorVersion(String target) {
    Matcher match = TARGET.matcher(target);
    if (!match.matches()) {
      throw new UnsupportedFeatureException(
          "target environment "
              + Tokens.quote(target)
              + " is not supported; use spv1.0 to spv1.6, or vulkan1.0 and up");
    }
    int minor = Integer.parseInt(Objects.requireNonNullElse(match.group(3), match.group(2)));
    return match.group(3) != null || match.group(1).equals("spv")
        ? minor
        : SPIRV_OF_VULKAN.get(Math.min(minor, SPIRV_OF_VULKAN.size() - 1));
  }

  static Supplier<int[]> passthrough() {
    return () -> assemble(new Source("passthrough", PASSTHROUGH), 0);
  }

  /** {@code minorVersion} is null if the script leaves the version of SPIR-V open. */
  Supplier<int[]> spirv(
      Form form, Excerpt text, @Nullable Stage stage, @Nullable Integer minorVersion) {
    if (stage == null && (form == Form.GLSL || form == Form.HLSL)) {
      throw new InvalidInputException("a multi shader must be SPIR-V");
    }
    return () ->
        switch (form) {
          case GLSL -> compile(text.inPlace(), Language.VULKAN_GLSL, stage, minorVersion);
          case HLSL -> compile(text.inPlace(), Language.HLSL, stage, minorVersion);
          case ASSEMBLY -> assemble(text.inPlace(), minorVersion);
          case HEX -> SpirvReader.readHex(text.inPlace().text(), text.file()).words();
        };
  }

  private int[] compile(
      Source source, Language language, @Nullable Stage stage, @Nullable Integer minorVersion) {
    IncludeResolver virtual = this::include;
    CompileOptions options =
        CompileOptions.DEFAULTS
            .withStage(stage)
            .withLanguage(language)
            .withSpirvMinorVersion(minorVersion)
            .withIncludes(virtual.or(IncludeResolver.files()));
    return SourceCompiler.installed().compile(source, options).words();
  }

  private static int[] assemble(Source source, @Nullable Integer minorVersion) {
    return SpirvReader.assemble(
            source.text(),
            source.name(),
            Binary.version(1, Objects.requireNonNullElse(minorVersion, NEWEST_SPIRV)))
        .words();
  }
}
