package dev.spirvana;

import dev.spirvana.device.Device;
import dev.spirvana.device.Dispatch;
import dev.spirvana.device.LoneWorkgroup;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.internal.io.Heap;
import dev.spirvana.internal.io.InputsFile;
import dev.spirvana.internal.io.Json;
import dev.spirvana.internal.io.WholeFiles;
import dev.spirvana.internal.jobs.Call;
import dev.spirvana.internal.jobs.LoneRun;
import dev.spirvana.internal.jobs.Outcome;
import dev.spirvana.internal.values.Assignment;
import dev.spirvana.internal.values.Code;
import dev.spirvana.internal.values.Plain;
import dev.spirvana.internal.values.Samples;
import dev.spirvana.internal.values.Values;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Engine;
import dev.spirvana.raster.GraphicsPipeline;
import dev.spirvana.raster.Probe;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.Sampler;
import dev.spirvana.source.CompiledSource;
import dev.spirvana.source.FunctionSignature;
import dev.spirvana.source.IncludeResolver;
import dev.spirvana.source.Stage;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A shader, and the values that are set for it.
 *
 * <pre>{@code
 * Shader shader = Shader.load("shaders/lighting.frag").set("tint", 1, 0.5, 0.25);
 * Picture picture = shader.render(256, 256);
 * float[] color = shader.run(At.pixel(3, 4)).get("color").floats();
 * float falloff = shader.function("attenuate").call(2.0f).asFloat();
 * }</pre>
 *
 * <p>A shader is immutable and threads may share it: {@link #set} gives a new one, which shares the
 * compiled code. Data that is set is copied, and every job starts from that copy. Only a {@link
 * Buffer}, {@link Image} or {@link Picture} is shared, so that a job writes into it.
 *
 * <p>Bad input throws {@link InvalidInputException}; a fault while running, {@link
 * ShaderFaultException}.
 */
public final class Shader {
  private final ShaderFile file;
  private final Device device;
  private final List<Assignment> assignments;

  /**
   * Null for a source with no entry point, whose assignments are checked when a function is called.
   */
  private final @Nullable Values values;

  private Shader(
      ShaderFile file, Device device, List<Assignment> assignments, @Nullable Values values) {
    this.file = file;
    this.device = device;
    this.assignments = assignments;
    this.values = values;
  }

  private static Shader of(String name, byte[] content, Options options, IncludeResolver nearby) {
    return of(new ShaderFile(name, content, options, nearby), options);
  }

  static Shader of(Code code, Options options) {
    return of(new ShaderFile(code, options), options);
  }

  private static Shader of(ShaderFile file, Options options) {
    Code main = file.main();
    return new Shader(
        file, options.device(), List.of(), main == null ? null : Values.of(main, List.of()));
  }

  /** Loads the file at a path or, if there is none, the resource of that name on the class path. */
  public static Shader load(String name) {
    return load(name, Options.DEFAULTS);
  }

  /** See {@link #load(String)}. */
  public static Shader load(String name, Options options) {
    if (new File(name).isFile()) {
      return load(Path.of(name), options);
    }
    ClassLoader loader =
        Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), Shader.class.getClassLoader());
    String resource = name.startsWith("/") ? name.substring(1) : name;
    try (InputStream in = loader.getResourceAsStream(resource)) {
      if (in == null) {
        throw new InvalidInputException(
            name
                + " is neither a file (from "
                + Path.of("").toAbsolutePath()
                + ") nor on the class path");
      }
      return of(
          resource, WholeFiles.read(resource, in), options, IncludeResolver.classpath(loader));
    } catch (IOException e) {
      throw new InvalidInputException("cannot read " + name + ": " + e.getMessage(), e);
    }
  }

  /** Loads GLSL, HLSL, or SPIR-V in any form. */
  public static Shader load(Path file) {
    return load(file, Options.DEFAULTS);
  }

  /** See {@link #load(Path)}. */
  public static Shader load(Path file, Options options) {
    return of(file.toString(), WholeFiles.read(file), options);
  }

  /** A shader for each entry point of a file that the options leave open. */
  public static List<Shader> loadAll(Path file, Options options) {
    byte[] content = WholeFiles.read(file);
    return ShaderFile.eachEntryPoint(file.toString(), content, options).stream()
        .map(one -> of(file.toString(), content, one))
        .toList();
  }

  /**
   * Loads a file's text. Its name appears in messages, and may tell its stage: {@code test.frag}.
   */
  public static Shader of(String name, String text) {
    return of(name, text, Options.DEFAULTS);
  }

  /** See {@link #of(String, String)}. */
  public static Shader of(String name, String text, Options options) {
    return of(name, text.getBytes(StandardCharsets.UTF_8), options);
  }

  /** Loads a file's bytes. */
  public static Shader of(String name, byte[] content) {
    return of(name, content, Options.DEFAULTS);
  }

  /** See {@link #of(String, byte[])}. */
  public static Shader of(String name, byte[] content, Options options) {
    return of(name, content, options, IncludeResolver.files());
  }

  /**
   * Sets an input, uniform, resource or specialization constant, or a part of one.
   *
   * @param path such as {@code time}, {@code lights[2].color}, {@code location:0}, {@code
   *     binding:0:1} or {@code constant:3}
   * @param value a number, boolean, array, list, record, map, {@link Varying}, {@link Buffer},
   *     {@link Image}, {@link Picture}, {@code BufferedImage}, picture's {@link Path}, or {@link
   *     Descriptor}
   * @param more the other components of a vector or matrix, or the {@link Sampler} of an image
   */
  public Shader set(String path, Object value, Object... more) {
    return with(List.of(assignment(name(), path, value, more)));
  }

  static Assignment assignment(String place, String path, Object value, Object... more) {
    return new Assignment(path, Plain.ofArguments(value, more), new Assignment.Place(place));
  }

  /** Sets each component of a record, or each entry of a map, by its name. */
  public Shader setAll(Object named) {
    if (!(Plain.of(named) instanceof Map<?, ?> members)) {
      throw new InvalidInputException(name() + ": setAll takes a record or a map");
    }
    return with(
        members.entrySet().stream()
            .map(member ->
                new Assignment(
                    member.getKey().toString(), member.getValue(), new Assignment.Place(name())))
            .toList());
  }

  /** Sets all that an inputs file holds. */
  public Shader withInputs(Path json) {
    return with(InputsFile.read(json), this::ignores);
  }

  /** Sets all that the text of an inputs file holds. */
  public Shader withInputs(String json) {
    return with(
        InputsFile.read(new Json("inputs", json.getBytes(StandardCharsets.UTF_8), Path.of(""))),
        this::ignores);
  }

  /** Whether a path in an inputs file is an output's, as in the JSON of a result. */
  private boolean ignores(String path) {
    return values != null && !has(path) && values.variant().outputs().has(path);
  }

  Shader with(List<Assignment> more, Predicate<String> ignored) {
    return with(more.stream().filter(assignment -> !ignored.test(assignment.path())).toList());
  }

  Shader with(List<Assignment> more) {
    if (values != null) {
      return with(values.with(more));
    }
    List<Assignment> all = assignments;
    for (Assignment assignment : more) {
      all = assignment.after(all);
    }
    return new Shader(file, device, all, null);
  }

  Shader with(Values changed) {
    return new Shader(file, device, changed.assignments(), changed);
  }

  /** All that is set, as an inputs file that needs no other. */
  public String inputsJson() {
    return Heap.fit(
        () -> name() + ": the inputs as JSON", () -> InputsFile.write(values().toPlain()));
  }

  /** The same shader, with a simple value for all that it uses and that is unset. */
  public Shader withPlaceholders() {
    return with(Samples.template(values()));
  }

  /**
   * The same shader, whose jobs run on another device. This is how checks, coverage and the
   * debugger put an {@link Engine} of their own under any job; see also {@link #lane}.
   */
  public Shader on(Device other) {
    return new Shader(file, other, assignments, values);
  }

  /** The same shader, whose jobs run on an engine and the calling thread alone. */
  public Shader on(Engine engine) {
    return on(new Device(engine, 1));
  }

  public Device device() {
    return device;
  }

  /** The name of its file. */
  public String name() {
    return file.name();
  }

  /** Whether it can run. A file of functions with no {@code main} can only have them called. */
  public boolean hasEntryPoint() {
    return values != null;
  }

  Values values() {
    if (values == null) {
      throw new InvalidInputException(
          name() + " has no main function. Name the entry point, or call one of its functions");
    }
    return values;
  }

  public Stage stage() {
    return entryPoint().stage();
  }

  /** The specialized entry point, and through it the whole module. */
  public EntryPoint entryPoint() {
    return values().entry();
  }

  /** What the source was compiled to, with the text of its files; empty for SPIR-V. */
  public Optional<CompiledSource> source() {
    return values().code().source();
  }

  /** Its inputs, resources, specialization constants and outputs. */
  public List<Declaration> declarations() {
    return Declaration.of(values().variant());
  }

  /** Whether {@link #set} knows the name that a path starts with. */
  public boolean has(String path) {
    return values().variant().accepts(path);
  }

  /** Whether a path has a value, or a part of one, from the user or from the source. */
  public boolean isSet(String path) {
    return values().isSet(path);
  }

  /** The entry point with its resources, for a {@link GraphicsPipeline} of the caller's own. */
  public ShaderStage toStage() {
    return new ShaderStage(entryPoint(), values().bind(variable -> !variable.isResource()));
  }

  /** Runs the first invocation. */
  public Result run() {
    return run(At.FIRST);
  }

  /**
   * Runs one invocation, as one batch. A fragment has the rest of its quad as helpers, without side
   * effects; a compute or tessellation control shader runs with its whole workgroup or patch.
   */
  public Result run(At at) {
    if (stage() == Stage.COMPUTE) {
      return compute(
          Capture.ofRun(this, at),
          (bindings, messages) ->
              LoneWorkgroup.run(
                  device,
                  entryPoint(),
                  bindings,
                  new int[] {at.x(), at.y(), at.z()},
                  new int[] {at.width(), at.height(), at.depth()},
                  messages));
    }
    return new Result(
        LoneRun.run(
            device,
            stage() == Stage.FRAGMENT ? FullScreen.at(values(), at) : values(),
            at.x(),
            row(at)),
        Capture.ofRun(this, at));
  }

  private int row(At at) {
    return at.row(values().code().usesOpenGlConventions());
  }

  /** The lane in which {@link #run(At)} puts the chosen invocation. */
  public int lane(At at) {
    return switch (stage()) {
      case COMPUTE -> LoneWorkgroup.lane(entryPoint(), new int[] {at.x(), at.y(), at.z()});
      case FRAGMENT -> LoneRun.lane(at.x(), row(at));
      case TESSELLATION_CONTROL -> at.x();
      default -> 0;
    };
  }

  /** Runs a row of workgroups of a compute shader. */
  public Result dispatch(int groups) {
    return dispatch(groups, 1, 1);
  }

  /** Runs so many workgroups along each axis. */
  public Result dispatch(int x, int y, int z) {
    require(Stage.COMPUTE, "dispatched");
    return compute(
        x > 0 && y > 0 && z > 0 ? Capture.ofDispatch(this, At.FIRST.inDispatch(x, y, z)) : null,
        (bindings, messages) ->
            new Dispatch(device, entryPoint(), bindings, messages).run(x, y, z));
  }

  private Result compute(@Nullable Capture capture, BiConsumer<Bindings, Consumer<String>> job) {
    Bindings bindings = values().bind(variable -> false);
    List<String> printed = Collections.synchronizedList(new ArrayList<>());
    job.accept(bindings, printed::add);
    return new Result(new Outcome(values().variant(), bindings, printed), capture);
  }

  /**
   * Runs a fragment shader on every pixel of a new picture. A {@code vec2} input that is unset runs
   * from 0 at the top left to 1 at the bottom right; discarded pixels are transparent black.
   */
  public Picture render(int width, int height) {
    Picture picture = Picture.blank(width, height);
    render(picture);
    return picture;
  }

  /** Like {@link #render(int, int)}, over all that a picture holds. The result has no outputs. */
  public Result render(Picture target) {
    require(Stage.FRAGMENT, "rendered alone");
    Outcome outcome = FullScreen.render(device, values(), target, null);
    target.paintedBy(
        (x, y) -> Optional.of(Capture.ofRender(this, target.width(), target.height(), x, y)));
    return new Result(outcome);
  }

  /**
   * Like {@link #render(Picture)}, while a probe watches a pixel, whose row counts as the shader's
   * do.
   */
  public Result render(Picture target, Probe probe) {
    require(Stage.FRAGMENT, "rendered alone");
    return new Result(FullScreen.render(device, values(), target, probe));
  }

  private void require(Stage wanted, String done) {
    if (stage() != wanted) {
      throw new InvalidInputException(
          name()
              + ": only a "
              + wanted.label()
              + " shader can be "
              + done
              + ", and this is a "
              + stage().label()
              + " shader");
    }
  }

  /** The functions that its source and includes define or, for SPIR-V, those that have names. */
  public List<FunctionSignature> functions() {
    return file.functions();
  }

  /**
   * A function of the source, which sees the values that are set now.
   *
   * @param name such as {@code noise} or, to single out an overload, {@code noise(vec2, float)}
   */
  public SourceFunction function(String name) {
    return new SourceFunction(this, name);
  }

  Call call(FunctionSignature function) {
    Code code = file.call(function);
    Values plain = Values.of(code, List.of());
    // What the entry point accepted may be of no concern to this function.
    List<Assignment> relevant =
        assignments.stream()
            .filter(assignment -> values == null || plain.variant().accepts(assignment.path()))
            .toList();
    return new Call(function, FullScreen.at(plain.with(relevant), At.FIRST));
  }

  @Override
  public String toString() {
    return name();
  }
}
