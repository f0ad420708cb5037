package dev.spirvana.source;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to compile a source. Start from {@link #DEFAULTS}.
 *
 * @param stage the stage, or null to tell it from the file's name or content
 * @param entryPoint the HLSL function to compile; in GLSL it is always {@code main}
 * @param language the language, or null to tell it from the file's name and content
 * @param defines macros by name
 * @param includes where included files come from
 * @param spirvMinorVersion the N of SPIR-V 1.N, or null for a version that has the features used
 * @param debugInfo whether the module holds source text and line numbers
 * @param optimize whether to run the SPIR-V optimiser
 */
public record CompileOptions(
    @Nullable Stage stage,
    String entryPoint,
    @Nullable Language language,
    Map<String, String> defines,
    IncludeResolver includes,
    @Nullable Integer spirvMinorVersion,
    boolean debugInfo,
    boolean optimize) {

  /** Detects stage, language and version, includes from files, and keeps debug information. */
  public static final CompileOptions DEFAULTS =
      new CompileOptions(null, "main", null, Map.of(), IncludeResolver.files(), null, true, false);

  public CompileOptions {
    defines = Map.copyOf(defines);
  }

  /** Adds a macro, as {@code #define name value} would. */
  public CompileOptions withDefine(String name, String value) {
    Map<String, String> more = new HashMap<>(defines);
    more.put(name, value);
    return withDefines(more);
  }

  public CompileOptions withStage(@Nullable Stage stage) {
    return new CompileOptions(
        stage, entryPoint, language, defines, includes, spirvMinorVersion, debugInfo, optimize);
  }

  public CompileOptions withEntryPoint(String entryPoint) {
    return new CompileOptions(
        stage, entryPoint, language, defines, includes, spirvMinorVersion, debugInfo, optimize);
  }

  public CompileOptions withLanguage(@Nullable Language language) {
    return new CompileOptions(
        stage, entryPoint, language, defines, includes, spirvMinorVersion, debugInfo, optimize);
  }

  public CompileOptions withDefines(Map<String, String> defines) {
    return new CompileOptions(
        stage, entryPoint, language, defines, includes, spirvMinorVersion, debugInfo, optimize);
  }

  public CompileOptions withIncludes(IncludeResolver includes) {
    return new CompileOptions(
        stage, entryPoint, language, defines, includes, spirvMinorVersion, debugInfo, optimize);
  }

  public CompileOptions withSpirvMinorVersion(@Nullable Integer spirvMinorVersion) {
    return new CompileOptions(
        stage, entryPoint, language, defines, includes, spirvMinorVersion, debugInfo, optimize);
  }

  public CompileOptions withDebugInfo(boolean debugInfo) {
    return new CompileOptions(
        stage, entryPoint, language, defines, includes, spirvMinorVersion, debugInfo, optimize);
  }

  public CompileOptions withOptimize(boolean optimize) {
    return new CompileOptions(
        stage, entryPoint, language, defines, includes, spirvMinorVersion, debugInfo, optimize);
  }
}
