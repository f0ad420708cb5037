package dev.spirvana.internal.values;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.Heap;
import dev.spirvana.model.Decorations;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.SourceLine;
import dev.spirvana.model.SpecConstant;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.Image;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Code, and all that has been set for it. Immutable. */
public final class Values {
  private static final List<String> VARYING = List.of("value", "dx", "dy");

  /**
   * A variable's datum and, for a fragment's input, its change to the next pixel across and down.
   */
  private record Setting(@Nullable Datum value, @Nullable Datum dx, @Nullable Datum dy) {
    static final Setting UNSET = new Setting(null, null, null);
  }

  private final Code code;
  private final Variant variant;
  private final List<Assignment> assignments;
  private final Map<Integer, Setting> settings;

  private Values(
      Code code, Variant variant, List<Assignment> assignments, Map<Integer, Setting> settings) {
    this.code = code;
    this.variant = variant;
    this.assignments = assignments;
    this.settings = settings;
  }

  /**
   * The source's defaults, and then the assignments. Constants go first, because they size arrays.
   */
  public static Values of(Code code, List<Assignment> assignments) {
    Map<Integer, Long> constants = new HashMap<>();
    for (Assignment assignment : assignments) {
      SpecConstant constant = code.variant(Map.of()).constant(assignment.path());
      if (constant != null) {
        long bits = Scalars.encode(constant.type(), assignment.value(), Trail.of(assignment));
        constants.put(
            constant.specId(), constant.type().kind() == Type.Kind.BOOL ? bits & 1 : bits);
      }
    }
    Values values = new Values(code, code.variant(constants), assignments, new HashMap<>());
    for (Map.Entry<String, Object> initial : code.defaults().entrySet()) {
      if (values.variant.inputs().has(initial.getKey())) {
        values.apply(values.own(initial.getKey(), initial.getValue()));
      }
    }
    for (Assignment assignment : assignments) {
      if (values.variant.constant(assignment.path()) == null) {
        values.apply(assignment);
      }
    }
    return values;
  }

  private Assignment own(String path, Object value) {
    return new Assignment(path, Plain.of(value), new Assignment.Place(code.name()));
  }

  public Values with(List<Assignment> more) {
    List<Assignment> all = assignments;
    boolean specializes = false;
    for (Assignment assignment : more) {
      all = assignment.after(all);
      specializes |= variant.constant(assignment.path()) != null;
    }
    if (specializes) {
      return of(code, all);
    }
    Values next = new Values(code, variant, all, new HashMap<>(settings));
    for (Assignment assignment : more) {
      next.apply(assignment);
    }
    return next;
  }

  /** Changes the settings of a value that nobody else has seen yet. */
  private void apply(Assignment assignment) {
    String path = assignment.path();
    if (!variant.inputs().has(path)) {
      throw Variant.unknown(path, variant.spellings()).at(assignment.origin().place(List.of()));
    }
    Trail trail = Trail.of(assignment);
    Names.Target target = trail.within(() -> variant.inputs().resolve(path));
    Setting changed =
        Heap.fit(
            () -> assignment.origin().place(List.of()) + ": " + path,
            () -> changed(target, assignment.value(), trail));
    settings.put(target.variable().id(), changed);
  }

  private Setting changed(Names.Target target, Object value, Trail trail) {
    Setting old = setting(target.variable());
    if (isVarying(target, value)) {
      Map<?, ?> parts = trail.object(value, "a varying", VARYING);
      return new Setting(
          put(target, old.value(), parts.get("value"), trail.to("value")),
          put(target, old.dx(), parts.get("dx"), trail.to("dx")),
          put(target, old.dy(), parts.get("dy"), trail.to("dy")));
    }
    return new Setting(
        put(target, old.value(), value, trail),
        put(target, old.dx(), null, trail),
        put(target, old.dy(), null, trail));
  }

  private boolean isVarying(Names.Target target, Object value) {
    return target.variable().storage() == StorageClass.Input
        && entry().stage() == Stage.FRAGMENT
        && value instanceof Map<?, ?> parts
        && parts.containsKey("value")
        && (!(target.type() instanceof Type.Struct struct)
            || !Steps.members(struct).containsAll(parts.keySet()));
  }

  private @Nullable Datum put(
      Names.Target target, @Nullable Datum whole, @Nullable Object value, Trail trail) {
    if (whole == null && value == null) {
      return null;
    }
    Datum part =
        value == null ? null : encoder().encode(target.type(), value, at(target, whole), trail);
    if (part instanceof Datum.Bound && !target.variable().isResource()) {
      throw trail.expected("the values of an input", Objects.requireNonNull(value));
    }
    return trail
        .within(() ->
            Optional.ofNullable(
                Datum.replace(target.variable().type(), whole, target.path(), part)))
        .orElse(null);
  }

  private static @Nullable Datum at(Names.Target target, @Nullable Datum whole) {
    Type type = target.variable().type();
    Datum datum = whole;
    for (int index : target.path()) {
      datum = Datum.child(type, datum, index);
      type = type.child(index);
    }
    return datum;
  }

  private Encoder encoder() {
    return new Encoder(entry().module(), code.isShadertoy());
  }

  private Setting setting(Variable variable) {
    return settings.getOrDefault(variable.id(), Setting.UNSET);
  }

  public Code code() {
    return code;
  }

  public Variant variant() {
    return variant;
  }

  public EntryPoint entry() {
    return variant.entry();
  }

  public List<Assignment> assignments() {
    return assignments;
  }

  public boolean isSet(Variable variable) {
    return setting(variable).value() != null;
  }

  public boolean isSet(String path) {
    if (!variant.inputs().has(path)) {
      return variant.constant(path) != null;
    }
    Names.Target target = variant.inputs().resolve(path);
    Datum whole = setting(target.variable()).value();
    return whole instanceof Datum.Bound || at(target, whole) != null;
  }

  /** Sets a path that the shader may lack, unless the user has set it. */
  public Values withFallback(String path, Object value) {
    return !variant.inputs().has(path) || isSet(path) ? this : with(List.of(own(path, value)));
  }

  /** Adds the uniforms that Shadertoy derives from the sizes of the target and the channels. */
  public Values forTarget(int width, int height) {
    if (!code.isShadertoy()) {
      return this;
    }
    List<List<Integer>> sizes = new ArrayList<>();
    for (int channel = 0; channel < 4; channel++) {
      String name = "iChannel" + channel;
      Datum datum =
          variant.inputs().has(name)
              ? setting(variant.inputs().resolve(name).variable()).value()
              : null;
      Image image =
          datum instanceof Datum.Bound bound
                  && bound.descriptor() instanceof Descriptor.Texture texture
              ? texture.view().image()
              : null;
      sizes.add(
          image == null
              ? List.of(0, 0, 0)
              : List.of(image.width(0), image.height(0), image.depth(0)));
    }
    return withFallback("iResolution", List.of(width, height, 1))
        .withFallback("iChannelResolution", sizes);
  }

  /**
   * Lays out the resources for one job.
   *
   * @param supplied the variables that the job gives values itself
   * @throws InvalidInputException if the code needs anything else that is unset
   */
  public Bindings bind(Predicate<Variable> supplied) {
    for (Use use : variant.uses()) {
      Names.Target missing =
          supplied.test(use.variable()) ? null : use.missing(setting(use.variable()).value());
      if (missing != null) {
        throw unset(use, missing);
      }
    }
    return bindWhatIsSet();
  }

  /** Like {@link #bind}, with no complaint about what is unset. */
  private Bindings bindWhatIsSet() {
    Memory memory = new Memory(entry().module(), new Bindings());
    for (Variable variable : variant.inputs().keys().keySet()) {
      if (variable.isResource() && (isSet(variable) || entry().uses(variable))) {
        memory.bind(variable, setting(variable).value());
      }
    }
    return memory.bindings();
  }

  private InvalidInputException unset(Use use, Names.Target missing) {
    ShaderModule module = entry().module();
    String path = variant.inputs().spell(missing);
    return new InvalidInputException(
        module.line(use.instruction()).map(SourceLine::toString).orElse(module.name())
            + ": "
            + Role.of(use.variable())
            + " '"
            + path
            + "' is "
            + (use.variable().isWritableResource() ? "used" : "read")
            + " but was never set. Set '"
            + path
            + "' to a value of type "
            + missing.type());
  }

  /** An input's words, and then those of its two derivatives. What is unset is zero. */
  public List<int[]> input(Variable variable) {
    Memory memory = new Memory(entry().module(), new Bindings());
    Setting setting = setting(variable);
    return List.of(
        memory.words(variable.type(), setting.value()),
        memory.words(variable.type(), setting.dx()),
        memory.words(variable.type(), setting.dy()));
  }

  /** The words of a value that belongs to no input or resource. */
  public int[] words(Type type, Assignment assignment) {
    Datum datum = encoder().encode(type, assignment.value(), null, Trail.of(assignment));
    Variable whole =
        new Variable(0, assignment.path(), StorageClass.Private, type, Decorations.NONE, 0);
    Names.Target missing =
        new Use(whole, List.of(), entry().function().definition()).missing(datum);
    if (missing != null) {
      throw Trail.of(assignment).fail("it lacks " + Steps.format(Names.steps(missing)));
    }
    return new Memory(entry().module(), new Bindings()).words(type, datum);
  }

  /** All that is set, as plain data that needs no other file. */
  public Map<String, Object> toPlain() {
    Map<String, Object> all = new LinkedHashMap<>();
    for (SpecConstant constant : entry().module().specConstants()) {
      all.put(Variant.key(constant), constant.type().decode(constant.bits()));
    }
    Decoder decoder = new Decoder(entry().module(), bindWhatIsSet(), true);
    variant
        .inputs()
        .keys()
        .forEach((variable, key) -> {
          if (isSet(variable)) {
            Object value =
                variable.isResource() ? decoder.resource(variable) : plainInput(variable, decoder);
            if (key.equals(Names.LOOSE_UNIFORMS)
                && value instanceof Map<?, ?> members
                && !members.containsKey(Encoder.BYTES)) {
              members.forEach((name, member) -> all.put(name.toString(), member));
            } else {
              all.put(key, value);
            }
          }
        });
    return all;
  }

  private Object plainInput(Variable variable, Decoder decoder) {
    Map<String, Object> parts = new LinkedHashMap<>();
    for (int[] words : input(variable)) {
      parts.put(VARYING.get(parts.size()), decoder.words(variable.type(), words, 0));
    }
    return setting(variable).dx() == null && setting(variable).dy() == null
        ? parts.values().iterator().next()
        : parts;
  }
}
