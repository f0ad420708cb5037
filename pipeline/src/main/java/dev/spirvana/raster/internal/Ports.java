package dev.spirvana.raster.internal;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Decorations;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.raster.Conventions;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.Capability;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The words of the Input or Output variables that an entry point uses. A port's position in the
 * list is its row.
 *
 * @param ignored the rows of outputs that the next stage does not need
 */
record Ports(List<Port> list, Set<Integer> ignored) {
  private static final int MAX_WORDS = 1024;
  private static final List<Decoration> QUALIFIERS =
      List.of(Decoration.Flat, Decoration.NoPerspective, Decoration.Centroid, Decoration.Sample);

  Ports(List<Port> list) {
    this(list, Set.of());
  }

  static Ports of(EntryPoint entry, StorageClass storage) {
    List<Port> ports = new ArrayList<>();
    for (Variable variable : entry.variables(storage)) {
      if (storage == StorageClass.Input && !entry.uses(variable)) {
        continue;
      }
      boolean arrayed = isArrayed(entry.stage(), variable);
      Type type = arrayed ? variable.type().child(0) : variable.type();
      if (type.words() > MAX_WORDS - ports.size()) {
        throw new InvalidInputException(
            entry.module().name()
                + ": its "
                + storage
                + " variables are past the limit of "
                + MAX_WORDS
                + " words");
      }
      new Walk(variable, arrayed ? type.words() : 0, ports)
          .decorated(type, variable.decorations(), Port.NO_LOCATION, Set.of());
    }
    // Compilers declare the distances in gl_PerVertex whether or not the shader writes them.
    if (!declares(entry, Capability.ClipDistance)) {
      ports.removeIf(port -> port.is(BuiltIn.ClipDistance));
    }
    if (!declares(entry, Capability.CullDistance)) {
      ports.removeIf(port -> port.is(BuiltIn.CullDistance));
    }
    return new Ports(List.copyOf(ports));
  }

  private static boolean declares(EntryPoint entry, Capability capability) {
    return entry.module().binary().instructions().stream()
        .takeWhile(in -> in.op() == Op.Capability)
        .anyMatch(in -> in.operand(0) == capability.code());
  }

  private static boolean isArrayed(Stage stage, Variable variable) {
    boolean perVertex =
        stage == Stage.TESSELLATION_CONTROL
            || (variable.storage() == StorageClass.Input
                && (stage == Stage.TESSELLATION_EVALUATION || stage == Stage.GEOMETRY));
    boolean patch =
        variable.decorations().has(Decoration.Patch)
            || variable
                .decorations()
                .builtIn()
                .filter(b -> b == BuiltIn.TessLevelInner || b == BuiltIn.TessLevelOuter)
                .isPresent()
            || (variable.element() instanceof Type.Struct block
                && block.members().stream()
                    .anyMatch(member -> member.decorations().has(Decoration.Patch)));
    return perVertex && !patch && variable.type() instanceof Type.Array;
  }

  int size() {
    return list.size();
  }

  Port get(int row) {
    return list.get(row);
  }

  /** The row with a key, or -1. */
  int row(int key) {
    return find(port -> port.key() == key);
  }

  /** The row of a built-in's first word, or -1. */
  int row(BuiltIn builtIn) {
    return row(Port.key(builtIn, 0));
  }

  int count(BuiltIn builtIn) {
    return (int) list.stream().filter(port -> port.is(builtIn)).count();
  }

  private int find(Predicate<Port> test) {
    for (int row = 0; row < list.size(); row++) {
      if (test.test(list.get(row))) {
        return row;
      }
    }
    return -1;
  }

  /** An input, and the row of the previous stage's output that feeds it. */
  record Link(Port input, int row) {}

  /**
   * Matches the next stage's inputs with these outputs.
   *
   * @throws InvalidInputException if no part of a variable that it reads has an output
   */
  List<Link> feed(EntryPoint next, Conventions conventions) {
    List<Link> links = new ArrayList<>();
    List<Port> inputs = of(next, StorageClass.Input).list;
    for (Port input : inputs) {
      boolean named =
          conventions == Conventions.OPENGL && !input.isBuiltIn() && !input.name().isEmpty();
      int row =
          named
              ? find(port -> port.word() == input.word() && port.name().equals(input.name()))
              : -1;
      row = row < 0 && input.key() < 4 * Port.NO_LOCATION ? row(input.key()) : row;
      if (row >= 0) {
        links.add(new Link(input, row));
      }
    }
    for (Port input : inputs) {
      if (!input.isBuiltIn()
          && links.stream()
              .noneMatch(link -> link.input.variable().id() == input.variable().id())) {
        throw new InvalidInputException(
            next.module().name()
                + ": input "
                + input.variable().describe()
                + " is read, but the stage before has no such output");
      }
    }
    return List.copyOf(links);
  }

  /** The built-ins, and those other outputs that the next stage reads. */
  Ports readBy(EntryPoint next, Conventions conventions) {
    Set<Port> read = new HashSet<>();
    Set<Port> needed = new HashSet<>();
    for (Link link : feed(next, conventions)) {
      read.add(get(link.row()));
      if (link.input().isNeededBy(next)) {
        needed.add(get(link.row()));
      }
    }
    List<Port> kept =
        list.stream().filter(port -> port.isBuiltIn() || read.contains(port)).toList();
    Set<Integer> rows = new HashSet<>();
    for (int row = 0; row < kept.size(); row++) {
      boolean rasterized = kept.get(row).isBuiltIn() && next.stage() == Stage.FRAGMENT;
      if (!rasterized && !needed.contains(kept.get(row))) {
        rows.add(row);
      }
    }
    return new Ports(kept, Set.copyOf(rows));
  }

  /** Gives the words of one variable their locations, in order. */
  private static final class Walk {
    private final Variable variable;
    private final int vertexStride;
    private final List<Port> ports;
    private int word;

    Walk(Variable variable, int vertexStride, List<Port> ports) {
      this.variable = variable;
      this.vertexStride = vertexStride;
      this.ports = ports;
    }

    /** Adds a variable or a member, and gives the next free location. */
    int decorated(Type type, Decorations decorations, int location, Set<Decoration> inherited) {
      Set<Decoration> qualifiers = new HashSet<>(inherited);
      QUALIFIERS.stream().filter(decorations::has).forEach(qualifiers::add);
      Optional<BuiltIn> builtIn = decorations.builtIn();
      if (builtIn.isEmpty()) {
        int component =
            decorations.get(Decoration.Component, 0)
                + decorations.get(Decoration.Index, 0) * Port.SECOND_SOURCE;
        return located(type, decorations.get(Decoration.Location, location), component, qualifiers);
      }
      Type.Scalar scalar = (type instanceof Type.Array array ? array.element() : type).scalar();
      for (int i = 0; i < type.words(); i++) {
        ports.add(
            new Port(
                variable, word++, vertexStride, Port.key(builtIn.get(), i), scalar, qualifiers));
      }
      return location;
    }

    private int located(Type type, int location, int component, Set<Decoration> qualifiers) {
      if (type instanceof Type.Scalar || type instanceof Type.Vector) {
        for (int i = 0; i < type.words(); i++) {
          ports.add(
              new Port(
                  variable,
                  word++,
                  vertexStride,
                  4 * location + component + i,
                  type.scalar(),
                  qualifiers));
        }
        return location + (type.words() + 3) / 4;
      }
      int next = location;
      for (int i = 0; i < type.length(); i++) {
        next =
            type instanceof Type.Struct struct
                ? decorated(type.child(i), struct.members().get(i).decorations(), next, qualifiers)
                : located(type.child(i), next, component, qualifiers);
      }
      return next;
    }
  }
}
