package dev.spirvana;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.jobs.ModuleFunctions;
import dev.spirvana.internal.values.Code;
import dev.spirvana.internal.values.Values;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.semantics.Loader;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.FunctionSignature;
import dev.spirvana.source.IncludeResolver;
import dev.spirvana.source.Source;
import dev.spirvana.source.SourceCompiler;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.SpirvReader;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a shader was loaded from, and the code that has been made of it. Threads may share it. */
final class ShaderFile {
  private final String name;
  private final Options options;
  private final CompileOptions compile;
  private final @Nullable Source source;
  private final @Nullable Code main;
  private final Map<FunctionSignature, Code> calls = new ConcurrentHashMap<>();
  private volatile @Nullable List<FunctionSignature> functions;

  /** Reads SPIR-V in any form, or compiles source whose includes lie {@code nearby}. */
  ShaderFile(String name, byte[] content, Options options, IncludeResolver nearby) {
    this.name = name;
    this.options = options;
    this.compile = options.compileOptions(nearby);
    if (content.length == 0) {
      throw new InvalidInputException(name + ": the file is empty");
    } else if (SpirvReader.isSpirv(content)
        || name.toLowerCase(Locale.ROOT).matches(".*\\.spv(asm)?")) {
      this.source = null;
      this.main =
          new Code(
              name,
              SpirvReader.read(content, name),
              options.entryPoint(),
              compile.stage(),
              options.limits());
    } else {
      this.source = Source.decode(name, content);
      this.main = compileMain(source);
    }
  }

  /** Code that has been loaded already. */
  ShaderFile(Code code, Options options) {
    this.name = code.name();
    this.options = options;
    this.compile = options.compileOptions(IncludeResolver.none());
    this.source = null;
    this.main = code;
  }

  /** Options that single out each entry point of a file's content. */
  static List<Options> eachEntryPoint(String name, byte[] content, Options options) {
    if (options.entryPoint() != null || !SpirvReader.isSpirv(content)) {
      return List.of(options);
    }
    Stage stage = options.compileOptions(IncludeResolver.none()).stage();
    List<Options> all =
        Loader.load(name, SpirvReader.read(content, name), Map.of(), options.limits())
            .entryPoints()
            .stream()
            .filter(entry -> stage == null || entry.stage() == stage)
            .map(entry -> options.entryPoint(entry.name()).stage(entry.stage()))
            .toList();
    return all.isEmpty() ? List.of(options) : all;
  }

  /** Null for a source that has functions but no entry point. */
  private @Nullable Code compileMain(Source text) {
    try {
      return new Code(name, SourceCompiler.installed().compile(text, compile), options.limits());
    } catch (InvalidInputException failure) {
      if (options.entryPoint() == null && hasOnlyHelpers()) {
        return null;
      }
      throw failure;
    }
  }

  private boolean hasOnlyHelpers() {
    try {
      return !functions().isEmpty()
          && functions().stream().noneMatch(function -> function.name().matches("main(Image)?"));
    } catch (InvalidInputException e) {
      return false; // The compiler's own message says more.
    }
  }

  String name() {
    return name;
  }

  @Nullable Code main() {
    return main;
  }

  private EntryPoint entry() {
    return Values.of(Objects.requireNonNull(main), List.of()).entry();
  }

  List<FunctionSignature> functions() {
    List<FunctionSignature> known = functions;
    if (known == null) {
      known =
          source == null
              ? new ModuleFunctions(entry()).signatures()
              : List.copyOf(SourceCompiler.installed().functions(source, compile));
      functions = known;
    }
    return known;
  }

  /** The code that calls one of the {@link #functions}. */
  Code call(FunctionSignature function) {
    return calls.computeIfAbsent(function, this::compileCall);
  }

  private Code compileCall(FunctionSignature function) {
    if (source != null) {
      return new Code(
          name,
          SourceCompiler.installed().compileCall(source, compile, function),
          options.limits());
    }
    EntryPoint entry = entry();
    return new Code(
        name,
        new ModuleFunctions(entry).calling(function),
        entry.name(),
        entry.stage(),
        options.limits());
  }
}
