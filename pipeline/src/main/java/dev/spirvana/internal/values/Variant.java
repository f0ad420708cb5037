package dev.spirvana.internal.values;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.SpecConstant;
import dev.spirvana.model.Variable;
import dev.spirvana.spirv.StorageClass;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry point with its specialization constants applied, and what is known of its interface. */
public final class Variant {
  private final EntryPoint entry;
  private final Names inputs;
  private final Names outputs;
  private final List<Use> uses;
  private final Map<String, SpecConstant> constants = new LinkedHashMap<>();

  Variant(EntryPoint entry) {
    this.entry = entry;
    this.inputs = new Names(entry, StorageClass.Input);
    this.outputs = new Names(entry, StorageClass.Output);
    this.uses = Use.in(entry);
    for (SpecConstant constant : entry.module().specConstants()) {
      constants.put(place(constant), constant);
      constants.putIfAbsent(key(constant), constant);
    }
  }

  public static String place(SpecConstant constant) {
    return "constant:" + constant.specId();
  }

  public static String key(SpecConstant constant) {
    return constant.name().isEmpty() ? place(constant) : constant.name();
  }

  public EntryPoint entry() {
    return entry;
  }

  /** The names of inputs and resources. */
  public Names inputs() {
    return inputs;
  }

  /** The names of outputs and resources. */
  public Names outputs() {
    return outputs;
  }

  List<Use> uses() {
    return uses;
  }

  /** Whether the code needs a member of a block. */
  public boolean usesMember(Variable block, int member) {
    return uses.stream()
        .anyMatch(use ->
            use.variable().equals(block) && (use.path().isEmpty() || use.path().get(0) == member));
  }

  @Nullable SpecConstant constant(String name) {
    return constants.get(name);
  }

  /** Whether a path starts with the name of something that can be set. */
  public boolean accepts(String path) {
    return constants.containsKey(path) || inputs.has(path);
  }

  /** The names of what can be set. */
  public List<String> spellings() {
    return Stream.concat(
            inputs.spellings().stream(), entry.module().specConstants().stream().map(Variant::key))
        .toList();
  }

  /** The failure of a path that starts with none of the names. */
  public static InvalidInputException unknown(String path, Collection<String> names) {
    String name = path.split("[.\\[]", -1)[0];
    return new InvalidInputException(
        "there is no input, uniform, resource or constant named '"
            + name
            + "'. "
            + Suggestion.among(names, name));
  }
}
