package dev.spirvana;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.Heap;
import dev.spirvana.internal.io.InputsFile;
import dev.spirvana.internal.io.JsonWriter;
import dev.spirvana.internal.jobs.Outcome;
import dev.spirvana.internal.values.Decoder;
import dev.spirvana.internal.values.Names;
import dev.spirvana.internal.values.Steps;
import dev.spirvana.internal.values.Suggestion;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Variable;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.Image;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run, dispatch or call gave: outputs and resources by name. A {@link Buffer} or {@link
 * Image} that the caller supplied is read when it is asked for, and so shows later jobs too.
 */
public final class Result {
  private final Outcome outcome;
  private final Names names;
  private final @Nullable Capture capture;

  Result(Outcome outcome) {
    this(outcome, null);
  }

  Result(Outcome outcome, @Nullable Capture capture) {
    this.capture = capture;
    this.outcome = outcome;
    this.names = outcome.variant().outputs();
  }

  /**
   * An output, a resource or a part of one: {@code color}, {@code particles[3].position}, {@code
   * output:0}.
   */
  public Value get(String path) {
    String start = path.split("[.\\[]", -1)[0];
    Object output = outcome.outputs().get(start);
    if (output != null) {
      return value(start, output).get(Steps.parse(path.substring(start.length())));
    }
    String root = names.has(path) ? names.root(path) : path;
    Names.Target target = resolve(root);
    Variable variable = target.variable();
    Object whole =
        variable.isResource() ? resource(variable) : outcome.outputs().get(names.key(variable));
    if (whole == null) {
      throw new InvalidInputException(
          "'"
              + path
              + "' has no single value here; a geometry shader's vertices are in primitives()");
    }
    return value(root, value(root, whole).get(Names.steps(target)).toJava())
        .get(Steps.parse(path.substring(root.length())));
  }

  private Names.Target resolve(String path) {
    if (!names.has(path)) {
      List<String> known =
          Stream.concat(outcome.outputs().keySet().stream(), names.spellings().stream())
              .distinct()
              .toList();
      throw new InvalidInputException(
          module().name()
              + ": there is no output or resource named '"
              + path
              + "'. "
              + Suggestion.among(known, path));
    }
    Names.Target target = names.resolve(path);
    if (target.variable().isResource() && outcome.bindings().get(target.variable()).isEmpty()) {
      throw new InvalidInputException(module().name() + ": '" + path + "' is neither set nor used");
    }
    return target;
  }

  private Value value(String name, Object plain) {
    return new Value(name, plain, capture);
  }

  private ShaderModule module() {
    return outcome.variant().entry().module();
  }

  private Object resource(Variable variable) {
    return new Decoder(module(), outcome.bindings(), false).resource(variable);
  }

  /** The first level of a 2D image, such as one that the shader has stored to. */
  public Picture picture(String name) {
    Names.Target target = resolve(name);
    List<Descriptor> bound = outcome.bindings().get(target.variable());
    int element = target.path().isEmpty() ? 0 : target.path().get(0);
    if (target.path().size() <= 1
        && element < bound.size()
        && bound.get(element) instanceof Descriptor.Texture texture) {
      return Picture.of(texture.view().image());
    }
    throw new InvalidInputException(module().name() + ": '" + name + "' is no image");
  }

  /** Whether the fragment was discarded. Its outputs are then as it left them. */
  public boolean discarded() {
    return outcome.discarded();
  }

  /** The lines of {@code debugPrintf}. */
  public List<String> printed() {
    return List.copyOf(outcome.printed());
  }

  /** What a geometry shader emitted: for each strip, for each vertex, its outputs by name. */
  public Value primitives() {
    return value("primitives", outcome.primitives());
  }

  /** The outputs, and then every writable resource that is bound. */
  public Map<String, Value> values() {
    Map<String, Value> values = new LinkedHashMap<>();
    outcome.outputs().forEach((name, plain) -> values.put(name, value(name, plain)));
    names
        .keys()
        .forEach((variable, name) -> {
          if (variable.isWritableResource() && !outcome.bindings().get(variable).isEmpty()) {
            values.put(name, value(name, resource(variable)));
          }
        });
    return values;
  }

  /** All of it as plain data. */
  Map<String, Object> toPlain() {
    Map<String, Object> all = new LinkedHashMap<>();
    values().forEach((name, value) -> all.put(name, value.toJava()));
    if (!outcome.primitives().isEmpty()) {
      all.put(InputsFile.PRIMITIVES, outcome.primitives());
    }
    if (discarded()) {
      all.put(InputsFile.DISCARDED, true);
    }
    if (!outcome.printed().isEmpty()) {
      all.put(InputsFile.PRINTED, printed());
    }
    return all;
  }

  /** All of it as JSON, which {@link Shader#withInputs} accepts. */
  public String toJson() {
    return Heap.fit(
        () -> module().name() + ": the result as JSON", () -> JsonWriter.indented(toPlain()));
  }

  @Override
  public String toString() {
    return toJson();
  }
}
