package dev.spirvana.internal.values;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Limits;
import dev.spirvana.semantics.Loader;
import dev.spirvana.source.CompiledSource;
import dev.spirvana.source.Language;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.Binary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A module that is yet to be specialized, with what its source says about running it. Threads may
 * share it.
 */
public final class Code {
  private static final int CACHED_VARIANTS = 16;

  private final String name;
  private final Binary binary;
  private final @Nullable String entryPoint;
  private final @Nullable Stage stage;
  private final Limits limits;
  private final @Nullable CompiledSource source;
  private final Variant plain;
  private final Map<Map<Integer, Long>, Variant> variants = new LinkedHashMap<>(16, 0.75f, true);

  /** SPIR-V, with whatever singles out one of its entry points. */
  public Code(
      String name,
      Binary binary,
      @Nullable String entryPoint,
      @Nullable Stage stage,
      Limits limits) {
    this(name, binary, entryPoint, stage, limits, null);
  }

  public Code(String name, CompiledSource source, Limits limits) {
    this(name, Binary.of(source.words()), null, null, limits, source);
  }

  private Code(
      String name,
      Binary binary,
      @Nullable String entryPoint,
      @Nullable Stage stage,
      Limits limits,
      @Nullable CompiledSource source) {
    this.name = name;
    this.binary = binary;
    this.entryPoint = entryPoint;
    this.stage = stage;
    this.limits = limits;
    this.source = source;
    this.plain = load(name, binary, Map.of(), limits, entryPoint, stage);
  }

  private static Variant load(
      String name,
      Binary binary,
      Map<Integer, Long> constants,
      Limits limits,
      @Nullable String entryPoint,
      @Nullable Stage stage) {
    List<EntryPoint> all = Loader.load(name, binary, constants, limits).entryPoints();
    List<EntryPoint> matching = new ArrayList<>();
    for (EntryPoint entry : all) {
      if ((entryPoint == null || entry.name().equals(entryPoint))
          && (stage == null || entry.stage() == stage)) {
        matching.add(entry);
      }
    }
    if (matching.size() == 1) {
      return new Variant(matching.get(0));
    } else if (all.isEmpty()) {
      throw new InvalidInputException(name + ": the module has no entry point");
    }
    throw new InvalidInputException(
        name
            + (matching.isEmpty()
                ? ": no entry point has that name and stage"
                : ": there are several entry points")
            + ". Choose one with --entry or --stage (in Java, with Options): "
            + all.stream()
                .map(entry -> entry.name() + " (" + entry.stage().label() + ")")
                .collect(Collectors.joining(", ")));
  }

  /** The code with these bits for its specialization constants, by SpecId. */
  Variant variant(Map<Integer, Long> constants) {
    if (constants.isEmpty()) {
      return plain;
    }
    synchronized (variants) {
      Variant variant =
          variants.computeIfAbsent(
              constants, key -> load(name, binary, key, limits, entryPoint, stage));
      if (variants.size() > CACHED_VARIANTS) {
        variants.remove(variants.keySet().iterator().next());
      }
      return variant;
    }
  }

  public String name() {
    return name;
  }

  /** What it was compiled from, unless it was loaded as SPIR-V. */
  public Optional<CompiledSource> source() {
    return Optional.ofNullable(source);
  }

  public boolean usesOpenGlConventions() {
    return source != null && source.language().usesOpenGlConventions();
  }

  boolean isShadertoy() {
    return source != null && source.language() == Language.SHADERTOY;
  }

  Map<String, Object> defaults() {
    return source == null ? Map.of() : source.uniformDefaults();
  }
}
