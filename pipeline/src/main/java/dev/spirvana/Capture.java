package dev.spirvana;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.internal.io.Json;
import dev.spirvana.internal.io.JsonWriter;
import dev.spirvana.internal.io.WholeFiles;
import dev.spirvana.internal.values.Code;
import dev.spirvana.internal.values.Values;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.source.CompiledSource;
import dev.spirvana.source.Language;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.SpirvReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A shader, all that is set for it, a job and one of the job's invocations, which can be saved as
 * one file that needs no other. {@code spirvana debug} and {@code spirvana explain} open it.
 *
 * <p>The file is a zip archive of {@code capture.json}, {@code shader.spv}, which holds the text of
 * its sources, and {@code inputs.json}.
 *
 * @param at for {@link Job#RENDER}, a pixel with the picture's size; for {@link Job#DISPATCH}, a
 *     global id with the number of workgroups
 */
public record Capture(Shader shader, Job job, At at) {
  /** How the name of a capture's file ends. */
  public static final String EXTENSION = ".spvcap";

  private static final int VERSION = 1;
  private static final String MANIFEST = "capture.json";
  private static final String MODULE = "shader.spv";
  private static final String INPUTS = "inputs.json";

  /** Which method of {@link Shader} runs the invocation. */
  public enum Job {
    RUN,
    RENDER,
    DISPATCH
  }

  /** The invocation of {@link Shader#run(At)}. */
  public static Capture ofRun(Shader shader, At at) {
    return new Capture(shader, Job.RUN, at);
  }

  /** A pixel of {@link Shader#render(int, int)}. */
  public static Capture ofRender(Shader shader, int width, int height, int x, int y) {
    return new Capture(shader, Job.RENDER, At.pixel(x, y, width, height));
  }

  /**
   * An invocation of {@link Shader#dispatch}: {@code At.invocation(5, 0, 0).inDispatch(4, 1, 1)}.
   */
  public static Capture ofDispatch(Shader shader, At at) {
    return new Capture(shader, Job.DISPATCH, at);
  }

  /** Whether a file is named as a capture. */
  public static boolean isCapture(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(EXTENSION);
  }

  /** The shell command that opens a saved capture in the debugger, at its invocation. */
  public static String command(Path file) {
    String path = file.toAbsolutePath().toString();
    return "spirvana debug "
        + (path.matches("[\\w./:\\\\-]+") ? path : "'" + path.replace("'", "'\\''") + "'");
  }

  /**
   * Saves it, with what shared buffers and images hold now. The name should end in {@link
   * #EXTENSION}.
   */
  public void write(Path file) {
    ShaderModule module = shader.entryPoint().module();
    Map<String, Object> manifest = new LinkedHashMap<>();
    manifest.put("version", VERSION);
    manifest.put("name", shader.name());
    manifest.put("entryPoint", shader.entryPoint().name());
    manifest.put("stage", shader.stage().name());
    shader.source().ifPresent(source -> manifest.put("language", source.language().name()));
    manifest.put("job", job.name());
    manifest.put("at", List.of(at.x(), at.y(), at.z(), at.width(), at.height(), at.depth()));
    int[] words = module.binary().words();
    ByteBuffer binary = ByteBuffer.allocate(4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
    binary.asIntBuffer().put(words);

    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(archive)) {
      add(zip, MANIFEST, JsonWriter.indented(manifest).getBytes(StandardCharsets.UTF_8));
      add(zip, MODULE, binary.array());
      add(zip, INPUTS, sized().inputsJson().getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    WholeFiles.write(file, archive.toByteArray());
  }

  /** Unset members of a block are saved as zeros, so those that follow from the picture are set. */
  private Shader sized() {
    Values values = shader.values();
    return shader.with(
        at.width() > 0 ? values.forTarget(at.width(), at.height()) : FullScreen.at(values, at));
  }

  private static void add(ZipOutputStream zip, String name, byte[] content) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    zip.write(content);
  }

  /** Opens a saved capture. */
  public static Capture read(Path file) {
    return read(file, Options.DEFAULTS);
  }

  /** Opens a saved capture, with the limits, engine and threads of some options. */
  public static Capture read(Path file, Options options) {
    byte[] archive = WholeFiles.read(file);
    try {
      Map<?, ?> manifest =
          field(new Json(MANIFEST, entry(archive, MANIFEST), Path.of("")).read(), Map.class);
      if (!Integer.valueOf(VERSION).equals(manifest.get("version"))) {
        throw new UnsupportedFeatureException(
            "this Spirvana reads version "
                + VERSION
                + " of the capture format, not "
                + manifest.get("version"));
      }
      List<?> numbers = field(manifest.get("at"), List.class);
      int[] at =
          Arrays.copyOf(
              numbers.stream().mapToInt(number -> field(number, Integer.class)).toArray(), 6);
      Shader shader =
          Shader.of(
                  code(manifest, SpirvReader.read(entry(archive, MODULE), MODULE), options),
                  options)
              .withInputs(new String(entry(archive, INPUTS), StandardCharsets.UTF_8));
      return new Capture(
          shader,
          Job.valueOf(field(manifest.get("job"), String.class)),
          new At(at[0], at[1], at[2], at[3], at[4], at[5]));
    } catch (InvalidInputException e) {
      throw e.at(file.toString());
    } catch (IOException | IllegalArgumentException e) {
      throw new InvalidInputException(file + ": this capture is damaged: " + e.getMessage(), e);
    }
  }

  /** The language decides between Vulkan's and OpenGL's conventions. */
  private static Code code(Map<?, ?> manifest, Binary binary, Options options) {
    String name = field(manifest.get("name"), String.class);
    String entryPoint = field(manifest.get("entryPoint"), String.class);
    Stage stage = Stage.valueOf(field(manifest.get("stage"), String.class));
    return manifest.get("language") instanceof String language
        ? new Code(
            name,
            new CompiledSource(
                binary.words(), stage, entryPoint, Language.valueOf(language), Map.of(), List.of()),
            options.limits())
        : new Code(name, binary, entryPoint, stage, options.limits());
  }

  private static <T> T field(@Nullable Object value, Class<T> kind) {
    if (!kind.isInstance(value)) {
      throw new InvalidInputException(
          "this capture is damaged: "
              + MANIFEST
              + " has "
              + value
              + " in place of a "
              + kind.getSimpleName());
    }
    return Objects.requireNonNull(kind.cast(value));
  }

  private static byte[] entry(byte[] archive, String name) throws IOException {
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (entry.getName().equals(name)) {
          return WholeFiles.read(name, zip);
        }
      }
    }
    throw new InvalidInputException("this is no capture: it holds no " + name);
  }
}
