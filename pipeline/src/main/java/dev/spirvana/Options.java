package dev.spirvana;

import dev.spirvana.device.DefaultEngine;
import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Limits;
import dev.spirvana.program.Engine;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.IncludeResolver;
import dev.spirvana.source.Language;
import dev.spirvana.source.Stage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How to load and run a shader. Immutable: start from {@link #DEFAULTS}. */
public final class Options {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Tells stage and entry point from the file, and runs on the tiered engine and all cores. */
  public static final Options DEFAULTS = new Options();

  /** Shaders share a device where they can, and with it their prepared programs. */
  private static final Map<Object, Device> SHARED = new ConcurrentHashMap<>();

  private CompileOptions compile = CompileOptions.DEFAULTS;
  private @Nullable String entryPoint;
  private @Nullable IncludeResolver includes;
  private Limits limits = Limits.DEFAULT;
  private @Nullable EngineKind engine;
  private int threads = CORES;
  private @Nullable Executor executor;

  private Options() {}

  private Options copy() {
    Options copy = new Options();
    copy.compile = compile;
    copy.entryPoint = entryPoint;
    copy.includes = includes;
    copy.limits = limits;
    copy.engine = engine;
    copy.threads = threads;
    copy.executor = executor;
    return copy;
  }

  private Options compiling(CompileOptions changed) {
    Options copy = copy();
    copy.compile = changed;
    return copy;
  }

  /** Names the stage, where the file's name and content leave it open. */
  public Options stage(Stage stage) {
    return compiling(compile.withStage(stage));
  }

  /** Names the entry point of a module that has several, or the function of an HLSL source. */
  public Options entryPoint(String name) {
    Options copy = compiling(compile.withEntryPoint(name));
    copy.entryPoint = name;
    return copy;
  }

  /** Names the language, where the file's name and content leave it open. */
  public Options language(Language language) {
    return compiling(compile.withLanguage(language));
  }

  /** Adds a macro, as {@code #define name value} would. */
  public Options define(String name, Object value) {
    return compiling(compile.withDefine(name, value.toString()));
  }

  /** Says where included files come from; by default, from beside the including file. */
  public Options includes(IncludeResolver resolver) {
    Options copy = copy();
    copy.includes = resolver;
    return copy;
  }

  public Options limits(Limits limits) {
    Options copy = copy();
    copy.limits = limits;
    return copy;
  }

  /** Chooses the engine, even in a test, where shaders otherwise run checked. */
  public Options engine(EngineKind engine) {
    Options copy = copy();
    copy.engine = engine;
    return copy;
  }

  /** How many threads work on a job, the calling thread among them. */
  public Options threads(int count) {
    if (count < 1) {
      throw new InvalidInputException("the number of threads must be at least 1, not " + count);
    }
    Options copy = copy();
    copy.threads = count;
    return copy;
  }

  /** Supplies the threads that help the calling one. */
  public Options executor(Executor executor) {
    Options copy = copy();
    copy.executor = executor;
    return copy;
  }

  /** A device with this engine, these threads and this executor. */
  public Device device() {
    Optional<Engine> supplied = engine == null ? DefaultEngine.supplied() : Optional.empty();
    EngineKind kind = Objects.requireNonNullElse(engine, EngineKind.AUTO);
    Supplier<Engine> create = () -> supplied.orElseGet(kind::create);
    if (executor != null) {
      return new Device(create.get(), threads, executor);
    }
    return SHARED.computeIfAbsent(
        List.of(supplied.isPresent() ? supplied.get() : kind, threads),
        _ -> new Device(create.get(), threads));
  }

  CompileOptions compileOptions(IncludeResolver nearby) {
    return compile.withIncludes(includes != null ? includes : nearby);
  }

  @Nullable String entryPoint() {
    return entryPoint;
  }

  public Limits limits() {
    return limits;
  }
}
