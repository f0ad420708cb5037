package dev.spirvana.glsl;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.Language;
import dev.spirvana.source.Source;
import dev.spirvana.source.Stage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.shaderc.Shaderc;
import org.lwjgl.util.shaderc.ShadercIncludeResolve;
import org.lwjgl.util.shaderc.ShadercIncludeResult;
import org.lwjgl.util.shaderc.ShadercIncludeResultRelease;

/** The calls into shaderc. They must run on a {@link CompilerThreads} thread. */
final class NativeCompiler {
  /** The lowest SPIR-V 1.N with subgroups, and the highest that there is. */
  private static final int USUAL_VERSION = 3;

  private static final int NEWEST_VERSION = 6;

  /** The N of the lowest Vulkan 1.N that takes each SPIR-V version. */
  private static final List<Integer> VULKAN_VERSIONS = List.of(0, 1, 1, 1, 2, 2, 3);

  private static final Map<Stage, Integer> KINDS =
      Map.of(
          Stage.VERTEX, Shaderc.shaderc_vertex_shader,
          Stage.TESSELLATION_CONTROL, Shaderc.shaderc_tess_control_shader,
          Stage.TESSELLATION_EVALUATION, Shaderc.shaderc_tess_evaluation_shader,
          Stage.GEOMETRY, Shaderc.shaderc_geometry_shader,
          Stage.FRAGMENT, Shaderc.shaderc_fragment_shader,
          Stage.COMPUTE, Shaderc.shaderc_compute_shader);
  private static final Pattern NEEDS_NEWER_VERSION =
      Pattern.compile("(?i)requires SPIR-?V|targeted SPIR-V version");

  /** Safe to share, and kept for the life of the JVM with its tables of built-in symbols. */
  private static final long COMPILER = Shaderc.shaderc_compiler_initialize();

  /** Supplies included files. */
  interface Includer {
    Source include(String path, String includer, int depth);
  }

  private final SourceFiles files;
  private final Language language;
  private final int kind;
  private final CompileOptions options;
  private final List<ByteBuffer> allocations = new ArrayList<>();

  NativeCompiler(SourceFiles files, Language language, Stage stage, CompileOptions options) {
    this.files = files;
    this.language = language;
    this.kind = Objects.requireNonNull(KINDS.get(stage));
    this.options = options;
  }

  String preprocess(String text, String alias, Includer includer) {
    long settings =
        settings(Objects.requireNonNullElse(options.spirvMinorVersion(), USUAL_VERSION));
    try {
      // Making native callbacks is slow, and most shaders need none.
      if (!text.contains("include")) {
        return preprocess(text, alias, settings);
      }
      try (ShadercIncludeResolve resolve =
              ShadercIncludeResolve.create(
                  (data, path, type, from, depth) -> include(includer, path, from, depth));
          ShadercIncludeResultRelease release =
              ShadercIncludeResultRelease.create((data, result) -> {})) {
        Shaderc.shaderc_compile_options_set_include_callbacks(settings, resolve, release, 0);
        return preprocess(text, alias, settings);
      }
    } finally {
      release(settings);
    }
  }

  private String preprocess(String text, String alias, long settings) {
    long result =
        Shaderc.shaderc_compile_into_preprocessed_text(
            COMPILER, utf8(text, false), kind, utf8(alias, true), utf8("main", true), settings);
    return new String(output(result), StandardCharsets.UTF_8);
  }

  int[] compile(String text, String alias) {
    Integer version = options.spirvMinorVersion();
    try {
      return compile(text, alias, version == null ? USUAL_VERSION : version);
    } catch (InvalidInputException e) {
      if (version == null && NEEDS_NEWER_VERSION.matcher(e.getMessage()).find()) {
        return compile(text, alias, NEWEST_VERSION);
      }
      throw e;
    }
  }

  private int[] compile(String text, String alias, int version) {
    long settings = settings(version);
    try {
      byte[] bytes =
          output(
              Shaderc.shaderc_compile_into_spv(
                  COMPILER,
                  utf8(text, false),
                  kind,
                  utf8(alias, true),
                  utf8(options.entryPoint(), true),
                  settings));
      int[] words = new int[bytes.length / Integer.BYTES];
      ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asIntBuffer().get(words);
      return words;
    } finally {
      release(settings);
    }
  }

  private long settings(int version) {
    if (version < 0 || version > NEWEST_VERSION) {
      throw new InvalidInputException("there is no SPIR-V 1." + version + ". Use 1.0 to 1.6");
    }
    long settings = Shaderc.shaderc_compile_options_initialize();
    Shaderc.shaderc_compile_options_set_target_env(
        settings,
        Shaderc.shaderc_target_env_vulkan,
        (1 << 22) | (VULKAN_VERSIONS.get(version) << 12));
    Shaderc.shaderc_compile_options_set_target_spirv(settings, (1 << 16) | (version << 8));
    Shaderc.shaderc_compile_options_set_suppress_warnings(settings);
    Shaderc.shaderc_compile_options_set_auto_bind_uniforms(settings, true);
    Shaderc.shaderc_compile_options_set_auto_map_locations(settings, true);
    Shaderc.shaderc_compile_options_set_vulkan_rules_relaxed(
        settings, language.usesOpenGlConventions());
    if (language == Language.HLSL) {
      Shaderc.shaderc_compile_options_set_source_language(
          settings, Shaderc.shaderc_source_language_hlsl);
      Shaderc.shaderc_compile_options_set_hlsl_io_mapping(settings, true);
      Shaderc.shaderc_compile_options_set_hlsl_offsets(settings, true);
    }
    if (options.debugInfo()) {
      Shaderc.shaderc_compile_options_set_generate_debug_info(settings);
    }
    if (options.optimize()) {
      Shaderc.shaderc_compile_options_set_optimization_level(
          settings, Shaderc.shaderc_optimization_level_performance);
    }
    return settings;
  }

  /** No exception may cross native frames: a result with no name carries an error's message. */
  private long include(Includer includer, long path, long from, long depth) {
    String name = "";
    String content;
    try {
      Source source =
          includer.include(
              MemoryUtil.memUTF8(path), files.restore(MemoryUtil.memUTF8(from)), (int) depth);
      name = files.alias(source.name());
      content = source.text();
    } catch (RuntimeException e) {
      content = e instanceof InvalidInputException invalid ? invalid.getMessage() : e.toString();
    }
    return new ShadercIncludeResult(owned(MemoryUtil.memCalloc(ShadercIncludeResult.SIZEOF)))
        .set(utf8(name, false), utf8(content, false), 0)
        .address();
  }

  private byte[] output(long result) {
    try {
      if (Shaderc.shaderc_result_get_compilation_status(result)
          != Shaderc.shaderc_compilation_status_success) {
        throw Diagnostics.failure(
            String.valueOf(Shaderc.shaderc_result_get_error_message(result)), files);
      }
      byte[] bytes = new byte[(int) Shaderc.shaderc_result_get_length(result)];
      Objects.requireNonNull(Shaderc.shaderc_result_get_bytes(result)).get(bytes);
      return bytes;
    } finally {
      Shaderc.shaderc_result_release(result);
    }
  }

  private ByteBuffer utf8(String text, boolean terminated) {
    ByteBuffer buffer = owned(MemoryUtil.memUTF8(text, true));
    return terminated ? buffer : buffer.slice(0, buffer.limit() - 1);
  }

  private ByteBuffer owned(ByteBuffer buffer) {
    allocations.add(buffer);
    return buffer;
  }

  private void release(long settings) {
    Shaderc.shaderc_compile_options_release(settings);
    allocations.forEach(MemoryUtil::memFree);
    allocations.clear();
  }
}
