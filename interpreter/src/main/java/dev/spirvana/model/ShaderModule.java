package dev.spirvana.model;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A specialized module, read into tables. It is immutable. Asking about an id of the wrong kind
 * throws {@link InvalidInputException}.
 */
public final class ShaderModule {
  /** Evaluates OpSpecConstantOp, whose meanings live with those of the other instructions. */
  @FunctionalInterface
  public interface ConstantFolder {
    int[] fold(ShaderModule module, Instruction operation);
  }

  public static final String DEBUG_PRINTF = "NonSemantic.DebugPrintf";

  private final String name;
  private final Binary binary;
  private final Limits limits;
  private final Map<Integer, Instruction> definitions = new HashMap<>();
  private final Map<Integer, String> instructionSets = new HashMap<>();
  private final Annotations annotations;
  private final Declarations declarations;
  private final Map<Integer, ShaderFunction> functions = new LinkedHashMap<>();
  private final List<EntryPoint> entryPoints = new ArrayList<>();
  private final boolean workgroupBlocks;
  private volatile @Nullable SourceLine @Nullable [] lines;

  /** Use {@code Loader}, which also checks that the module can run. */
  public ShaderModule(
      String name,
      Binary binary,
      Map<Integer, Long> specialization,
      Limits limits,
      ConstantFolder folder) {
    this.name = name;
    this.binary = binary;
    this.limits = limits;
    List<Instruction> instructions = binary.instructions();
    for (Instruction in : instructions) {
      definitions.put(in.result(), in);
      if (in.op() == Op.ExtInstImport) {
        instructionSets.put(in.result(), in.string(0));
      }
    }
    this.annotations = new Annotations(instructions);
    this.declarations = new Declarations(this, annotations, specialization, folder);
    for (Instruction in : instructions) {
      try {
        declarations.read(in);
      } catch (InvalidInputException e) {
        throw e.at(in.place());
      }
    }
    this.workgroupBlocks =
        variables().stream()
            .anyMatch(v ->
                v.storage() == StorageClass.Workgroup
                    && v.type() instanceof Type.Struct s
                    && s.isBlock());
    readFunctions(instructions);
    List<Instruction> modes =
        instructions.stream()
            .filter(in -> in.op() == Op.ExecutionMode || in.op() == Op.ExecutionModeId)
            .toList();
    for (Instruction in : instructions) {
      if (in.op() == Op.EntryPoint) {
        entryPoints.add(new EntryPoint(this, in, modes));
      }
    }
  }

  private void readFunctions(List<Instruction> instructions) {
    int start = -1;
    for (Instruction in : instructions) {
      if (in.op() == Op.Function && start < 0) {
        start = in.index();
      } else if (in.op() == Op.FunctionEnd && start >= 0) {
        ShaderFunction function =
            FunctionReader.read(this, instructions.subList(start, in.index() + 1));
        functions.put(function.id(), function);
        start = -1;
      }
    }
    if (start >= 0) {
      throw new InvalidInputException(
          instructions.get(start).place()
              + ": the function has no OpFunctionEnd; is the module truncated?");
    }
  }

  /** The name of the file, for messages. */
  public String name() {
    return name;
  }

  /** An id's OpName; empty if it has none. */
  public String name(int id) {
    return annotations.name(id);
  }

  public Binary binary() {
    return binary;
  }

  public Limits limits() {
    return limits;
  }

  /** Whether it may call {@code debugPrintf}. */
  public boolean prints() {
    return binary().instructions().stream()
        .takeWhile(in -> in.op() != Op.MemoryModel)
        .anyMatch(in -> in.op() == Op.ExtInstImport && in.string(0).equals(DEBUG_PRINTF));
  }

  public List<EntryPoint> entryPoints() {
    return Collections.unmodifiableList(entryPoints);
  }

  public Collection<ShaderFunction> functions() {
    return Collections.unmodifiableCollection(functions.values());
  }

  /** The global variables, in the order of their declarations. */
  public List<Variable> variables() {
    return declarations.variables.values().stream()
        .filter(variable -> variable.storage() != StorageClass.Function)
        .toList();
  }

  public List<SpecConstant> specConstants() {
    return Collections.unmodifiableList(declarations.specConstants);
  }

  public Decorations decorations(int id) {
    return annotations.decorations(id);
  }

  public Instruction definition(int id) {
    return find(definitions, id, "defined");
  }

  /** The type that an id declares. */
  public Type type(int id) {
    return find(declarations.types, id, "a type declared before this");
  }

  /** The type of a value. */
  public Type typeOf(int id) {
    Instruction definition = definition(id);
    if (definition.type() == 0) {
      throw new InvalidInputException("%" + id + " is not a value");
    }
    return type(definition.type());
  }

  public Type pointee(Type pointer) {
    if (pointer instanceof Type.Pointer to) {
      return type(to.pointee());
    }
    throw new InvalidInputException("expected a pointer, not " + pointer);
  }

  /** How a type lies in a storage class. */
  public Layout layout(Type type, StorageClass storage) {
    return switch (storage) {
      case Uniform, StorageBuffer, PushConstant, PhysicalStorageBuffer -> Layout.explicit(type);
      case Workgroup -> workgroupBlocks ? Layout.explicit(type) : Layout.packed(type);
      default -> Layout.packed(type);
    };
  }

  public ShaderFunction function(int id) {
    return find(functions, id, "a function");
  }

  public Variable variable(int id) {
    return find(declarations.variables, id, "a variable");
  }

  /** Whether an id is a constant, a specialization constant or an OpUndef, which is zero. */
  public boolean isConstant(int id) {
    return declarations.constants.containsKey(id);
  }

  /** A constant's words, which the caller must not change. */
  public int[] constant(int id) {
    return find(declarations.constants, id, "a constant declared before this");
  }

  /** The low word of a scalar constant. */
  public int constantInt(int id) {
    if (!(typeOf(id) instanceof Type.Scalar)) {
      throw new InvalidInputException("%" + id + " is not a scalar");
    }
    return constant(id)[0];
  }

  /** The text of an OpString. */
  public String string(int id) {
    if (definition(id).op() != Op.String) {
      throw new InvalidInputException("%" + id + " is not a string");
    }
    return definition(id).string(0);
  }

  /** The name of the set that an OpExtInst belongs to. */
  public String instructionSet(Instruction extended) {
    return find(instructionSets, extended.operand(0), "an instruction set");
  }

  /** Whether an instruction in a function only describes or annotates the code. */
  public boolean isInert(Instruction in) {
    return switch (in.op()) {
      case Nop, Line, NoLine, Undef, ExtInstWithForwardRefsKHR -> true;
      case ExtInst -> {
        String set = instructionSet(in);
        yield (set.startsWith("NonSemantic.") || set.contains("DebugInfo"))
            && !set.equals(DEBUG_PRINTF);
      }
      default -> false;
    };
  }

  /**
   * The labels that a terminator may branch to: true before false, the default before the cases.
   */
  public int[] targets(Instruction terminator) {
    return switch (terminator.op()) {
      case Branch -> new int[] {terminator.operand(0)};
      case BranchConditional -> new int[] {terminator.operand(1), terminator.operand(2)};
      case Switch -> {
        int step = 1 + typeOf(terminator.operand(0)).scalar().words();
        yield IntStream.iterate(1, at -> at < terminator.count(), at -> at + step)
            .map(terminator::operand)
            .toArray();
      }
      default -> new int[0];
    };
  }

  public Optional<SourceLine> line(Instruction in) {
    @Nullable SourceLine[] known = lines;
    if (known == null) {
      known = SourceLines.of(this);
      lines = known;
    }
    return Optional.ofNullable(known[in.index()]);
  }

  /** An instruction's source line for a message or, if there is none, its place in the module. */
  public String place(Instruction in) {
    return line(in).map(SourceLine::toString).orElseGet(() -> name + ": " + in.place());
  }

  Optional<int[]> workgroupSizeConstant() {
    return declarations.constants.entrySet().stream()
        .filter(entry ->
            decorations(entry.getKey()).get(Decoration.BuiltIn, -1) == BuiltIn.WorkgroupSize.code())
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private static <T> T find(Map<Integer, T> table, int id, String kind) {
    T found = table.get(id);
    if (found == null) {
      throw new InvalidInputException("%" + id + " is not " + kind);
    }
    return found;
  }
}
