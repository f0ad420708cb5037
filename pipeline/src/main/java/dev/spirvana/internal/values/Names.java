package dev.spirvana.internal.values;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Decorations;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the variables on one side of an entry point are called, and where paths into them lead. */
public final class Names {
  /** The block that holds loose uniforms. */
  public static final String LOOSE_UNIFORMS = "gl_DefaultUniformBlock";

  /** A variable, or a part of it by the indices of children. */
  public record Target(Variable variable, List<Integer> path) {
    public Type type() {
      Type type = variable.type();
      for (int index : path) {
        type = type.child(index);
      }
      return type;
    }

    Target child(int index) {
      List<Integer> longer = new ArrayList<>(path);
      longer.add(index);
      return new Target(variable, longer);
    }
  }

  private final EntryPoint entry;
  private final Map<Variable, String> keys = new LinkedHashMap<>();
  private final Map<String, List<Target>> targets = new LinkedHashMap<>();

  /** The names of the resources, and of the entry point's Input or Output variables. */
  Names(EntryPoint entry, StorageClass side) {
    this.entry = entry;
    List<Variable> variables = new ArrayList<>(entry.variables(side));
    for (Variable variable : entry.module().variables()) {
      if (variable.isResource()) {
        variables.add(variable);
      }
    }
    for (Variable variable : variables) {
      for (String name : namesOf(variable)) {
        add(name, new Target(variable, List.of()));
      }
    }
    Set<String> whole = Set.copyOf(targets.keySet());
    for (Variable variable : variables) {
      for (String name : namesOf(variable)) {
        List<Target> named = candidates(name);
        if (named.size() == 1 && named.get(0).variable().id() == variable.id()) {
          keys.putIfAbsent(variable, name);
        }
      }
      if (variable.type() instanceof Type.Struct block && block.isBlock()) {
        for (int i = 0; i < block.length(); i++) {
          Type.Member member = block.members().get(i);
          for (String name :
              List.of(member.name(), place(variable.storage(), member.decorations()))) {
            if (!whole.contains(name)) {
              add(name, new Target(variable, List.of(i)));
            }
          }
        }
      }
    }
  }

  private void add(String name, Target target) {
    if (!name.isEmpty()) {
      targets.putIfAbsent(name, new ArrayList<>());
      Objects.requireNonNull(targets.get(name)).add(target);
    }
  }

  /** All that a variable answers to, best first. */
  private static Set<String> namesOf(Variable variable) {
    Set<String> names = new LinkedHashSet<>(List.of(variable.key(), place(variable)));
    if (variable.decorations().has(Decoration.InputAttachmentIndex)) {
      names.add("attachment:" + variable.decorations().get(Decoration.InputAttachmentIndex, 0));
    }
    if (variable.decorations().has(Decoration.Binding)
        && variable.decorations().get(Decoration.DescriptorSet, 0) == 0) {
      names.add("binding:" + variable.decorations().get(Decoration.Binding, 0));
    }
    names.add("%" + variable.id());
    return names;
  }

  /** The name that a variable has even in a stripped module; empty if none. */
  public static String place(Variable variable) {
    return variable.storage() == StorageClass.PushConstant
        ? "push_constant"
        : place(variable.storage(), variable.decorations());
  }

  private static String place(StorageClass storage, Decorations decorations) {
    if (decorations.has(Decoration.Binding)) {
      return "binding:"
          + decorations.get(Decoration.DescriptorSet, 0)
          + ":"
          + decorations.get(Decoration.Binding, 0);
    } else if (decorations.has(Decoration.Location)) {
      int component = decorations.get(Decoration.Component, 0);
      return (storage == StorageClass.Output ? "output:" : "location:")
          + decorations.get(Decoration.Location, 0)
          + (component == 0 ? "" : ":" + component);
    }
    return decorations.has(Decoration.BuiltIn)
        ? "builtin:" + decorations.builtIn().orElseThrow()
        : "";
  }

  /** Every variable, with the name that files and messages give it. */
  public Map<Variable, String> keys() {
    return Collections.unmodifiableMap(keys);
  }

  public String key(Variable variable) {
    return Objects.requireNonNull(keys.get(variable));
  }

  /**
   * What a name may mean. As in GLSL, a nameless block's member comes before a named one's; then,
   * what is used.
   */
  private List<Target> candidates(String name) {
    List<Target> all = targets.getOrDefault(name, List.of());
    if (all.size() > 1) {
      all =
          preferring(all, target -> !target.path().isEmpty() && target.variable().name().isEmpty());
      all = preferring(all, target -> entry.uses(target.variable()));
    }
    return all;
  }

  private static List<Target> preferring(List<Target> all, Predicate<Target> better) {
    return all.stream().anyMatch(better) ? all.stream().filter(better).toList() : all;
  }

  /** The longest start of a path that is a name, since HLSL's names hold dots; empty if none. */
  public String root(String path) {
    int end = path.length();
    while (end > 0 && !targets.containsKey(path.substring(0, end))) {
      end = Math.max(path.lastIndexOf('.', end - 1), path.lastIndexOf('[', end - 1));
    }
    return path.substring(0, Math.max(0, end));
  }

  /** Whether a path starts with one of the names. */
  public boolean has(String path) {
    return !root(path).isEmpty();
  }

  /** The names worth offering to somebody who has misspelt one. */
  public List<String> spellings() {
    return targets.keySet().stream()
        .filter(name ->
            keys.containsValue(name)
                || !(name.startsWith("%") || name.contains(":") || name.equals("push_constant")))
        .filter(name -> !name.equals(LOOSE_UNIFORMS))
        .toList();
  }

  /** Where a path leads, given that this {@link #has} it. */
  public Target resolve(String path) {
    String root = root(path);
    List<Target> found = candidates(root);
    if (found.size() != 1) {
      throw new InvalidInputException(
          "this name is ambiguous: say "
              + found.stream().map(this::spell).collect(Collectors.joining(" or ")));
    }
    Target target = found.get(0);
    if (root.length() < path.length()) {
      for (Object step : Steps.parse(path.substring(root.length()))) {
        target = target.child(Steps.child(target.type(), step));
      }
    }
    return target;
  }

  /** The steps from a variable to a part of it. */
  public static List<Object> steps(Target target) {
    List<Object> steps = new ArrayList<>();
    Type type = target.variable().type();
    for (int index : target.path()) {
      steps.add(
          type instanceof Type.Struct struct ? Steps.members(struct).get(index) : (Object) index);
      type = type.child(index);
    }
    return steps;
  }

  /** A path that leads to a target, as the source would spell it. */
  String spell(Target target) {
    String steps = Steps.format(steps(target));
    boolean bare =
        target.variable().name().isEmpty()
            && steps.startsWith(".")
            && candidates(root(steps.substring(1))).size() == 1;
    return bare ? steps.substring(1) : key(target.variable()) + steps;
  }
}
