package dev.spirvana.model;

import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.Decoration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The decorations of one id or member, each with its first operand. */
public final class Decorations {
  public static final Decorations NONE = new Decorations();

  private final Map<Decoration, Integer> values = new HashMap<>();

  Decorations() {}

  void add(Decoration decoration, int value) {
    values.put(decoration, value);
  }

  void addAll(Decorations group) {
    values.putAll(group.values);
  }

  public boolean has(Decoration decoration) {
    return values.containsKey(decoration);
  }

  public int get(Decoration decoration, int otherwise) {
    return values.getOrDefault(decoration, otherwise);
  }

  public Optional<BuiltIn> builtIn() {
    return Optional.ofNullable(values.get(Decoration.BuiltIn)).map(BuiltIn::of);
  }
}
