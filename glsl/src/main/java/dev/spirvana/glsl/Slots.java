package dev.spirvana.glsl;

import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Mends the bindings and locations that collide when a shader not written for Vulkan compiles. */
final class Slots {
  private final List<RawInstruction> module;
  private final Map<Integer, RawInstruction> definitions = new HashMap<>();
  private final Map<Integer, String> names = new HashMap<>();

  Slots(List<RawInstruction> module) {
    this.module = module;
    for (RawInstruction instruction : module) {
      if (instruction.is(Op.Name)) {
        names.put(instruction.operand(0), instruction.string(1));
      } else if (instruction.op().hasResult()) {
        definitions.put(instruction.operand(instruction.op().hasType() ? 1 : 0), instruction);
      }
    }
  }

  /**
   * Moves each resource whose set and binding are taken to the next set that has room. OpenGL and
   * HLSL number each kind of resource from zero, where Vulkan has one range for all.
   */
  void separateBindings() {
    Map<Integer, Integer> bindings = values(Decoration.Binding);
    Map<Integer, Integer> sets = values(Decoration.DescriptorSet);
    Set<List<Integer>> taken = new HashSet<>();
    sets.replaceAll((id, first) -> {
      int set = first;
      while (!taken.add(List.of(set, bindings.getOrDefault(id, 0)))) {
        set++;
      }
      return set;
    });
    store(Decoration.DescriptorSet, sets);
  }

  /**
   * Moves the variables that shaderc numbered off the locations that the source gives to others.
   */
  void separateLocations(List<Token> program) {
    Set<String> placed = new HashSet<>();
    for (Declaration declaration : Declaration.split(program)) {
      if (declaration.has("layout") && declaration.mentions("location")) {
        Tokens.words(declaration.tokens())
            .forEach(word -> placed.add(word.replace(Names.RENAMED, "")));
      }
    }
    Map<Integer, Integer> locations = values(Decoration.Location);
    Map<Integer, BitSet> takenByStorage = new HashMap<>();
    List<Integer> ids = new ArrayList<>(locations.keySet());
    ids.sort(
        Comparator.comparing((Integer id) -> !placed.contains(name(id)))
            .thenComparing(id -> locations.getOrDefault(id, 0)));
    for (int id : ids) {
      RawInstruction variable = definition(id);
      BitSet taken = takenByStorage.computeIfAbsent(variable.operand(2), storage -> new BitSet());
      int size = size(variable.operand(0));
      int first = placed.contains(name(id)) ? locations.getOrDefault(id, 0) : firstFit(taken, size);
      taken.set(first, first + size);
      locations.put(id, first);
    }
    store(Decoration.Location, locations);
  }

  private static int firstFit(BitSet taken, int size) {
    int first = taken.nextClearBit(0);
    while (!taken.get(first, first + size).isEmpty()) {
      first = taken.nextClearBit(taken.nextSetBit(first));
    }
    return first;
  }

  /** A block without an instance name goes by the name of its type. */
  private String name(int variable) {
    String name = names.getOrDefault(variable, "");
    return name.isEmpty()
        ? names.getOrDefault(definition(definition(variable).operand(0)).operand(2), "")
        : name;
  }

  /** How many locations a type takes, up to far more than any device has. */
  private int size(int id) {
    RawInstruction type = definition(id);
    long size =
        switch (type.op()) {
          case TypePointer -> size(type.operand(2));
          case TypeMatrix -> (long) size(type.operand(1)) * type.operand(2);
          case TypeArray -> (long) size(type.operand(1)) * definition(type.operand(2)).operand(2);
          case TypeStruct -> Arrays.stream(type.words()).skip(2).mapToLong(this::size).sum();
          case TypeVector -> type.operand(2) > 2 && isWide(definition(type.operand(1))) ? 2 : 1;
          default -> 1;
        };
    return (int) Math.min(size, Short.MAX_VALUE);
  }

  private static boolean isWide(RawInstruction scalar) {
    return scalar.operandCount() > 1 && scalar.operand(1) == Long.SIZE;
  }

  private RawInstruction definition(int id) {
    return Objects.requireNonNull(definitions.get(id));
  }

  private Map<Integer, Integer> values(Decoration decoration) {
    Map<Integer, Integer> values = new LinkedHashMap<>();
    module.stream()
        .filter(instruction -> decorates(instruction, decoration))
        .forEach(instruction -> values.put(instruction.operand(0), instruction.operand(2)));
    return values;
  }

  private void store(Decoration decoration, Map<Integer, Integer> values) {
    module.replaceAll(instruction ->
        decorates(instruction, decoration)
            ? RawInstruction.of(
                Op.Decorate,
                instruction.operand(0),
                decoration.code(),
                values.getOrDefault(instruction.operand(0), 0))
            : instruction);
  }

  private static boolean decorates(RawInstruction instruction, Decoration decoration) {
    return instruction.is(Op.Decorate) && instruction.operand(1) == decoration.code();
  }
}
