package dev.spirvana.model;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.ExecutionMode;
import dev.spirvana.spirv.ExecutionModel;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One shader of a module: a function, its stage, and what it uses. Compared by identity. */
public final class EntryPoint {
  private final ShaderModule module;
  private final String name;
  private final Stage stage;
  private final ShaderFunction function;
  private final List<Instruction> modes;
  private final List<ShaderFunction> functions = new ArrayList<>();
  private final Map<Integer, Variable> used = new TreeMap<>();
  private final Map<Integer, Variable> declared = new TreeMap<>();
  private final Set<Op> operations = EnumSet.noneOf(Op.class);
  private final long inlinedSize;
  private volatile @Nullable NeededWords needed;

  EntryPoint(ShaderModule module, Instruction declaration, List<Instruction> allModes) {
    this.module = module;
    this.name = declaration.string(2);
    this.stage = Stage.of(ExecutionModel.of(declaration.operand(0)));
    this.function = module.function(declaration.operand(1));
    this.modes = allModes.stream().filter(mode -> mode.operand(0) == function.id()).toList();
    this.inlinedSize = visit(function, new HashMap<>(), 0);
    if (inlinedSize > module.limits().inlinedInstructions()) {
      throw new InvalidInputException(
          "with its calls inlined, '"
              + name
              + "' is past the limit of "
              + module.limits().inlinedInstructions()
              + " instructions");
    }
    declared.putAll(used);
    for (int id : declaration.operands(2 + declaration.stringWords(2))) {
      declared.put(id, module.variable(id));
    }
  }

  /** Collects what a function uses, and gives its size with calls inlined. */
  private long visit(ShaderFunction caller, Map<ShaderFunction, Long> sizes, int depth) {
    Long known = sizes.putIfAbsent(caller, -1L);
    if (known != null && known >= 0) {
      return known;
    }
    if (known != null || depth > module.limits().nesting()) {
      throw new InvalidInputException(
          caller.definition().place()
              + (known != null
                  ? ": this function calls itself, which shaders may not"
                  : ": calls nest deeper than the limit of " + module.limits().nesting()));
    }
    functions.add(caller);
    long size = 0;
    for (Block block : caller.blocks()) {
      block.phis().forEach(this::note);
      note(block.terminator());
      for (Instruction in : block.body()) {
        note(in);
        size +=
            in.op() == Op.FunctionCall
                ? visit(module.function(in.operand(0)), sizes, depth + 1)
                : 1;
      }
      size = Math.min(size + block.phis().size() + 1, Integer.MAX_VALUE);
    }
    sizes.put(caller, size);
    return size;
  }

  private void note(Instruction in) {
    operations.add(in.op());
    in.forEachId(this::noteVariable);
  }

  /** A variable's initializer may be a pointer to another, and so on. */
  private void noteVariable(int first) {
    for (int id = first; id != 0 && isGlobal(id) && !used.containsKey(id); ) {
      Variable variable = module.variable(id);
      used.put(id, variable);
      id = variable.initializer();
    }
  }

  private boolean isGlobal(int id) {
    return module.definition(id).op() == Op.Variable
        && module.variable(id).storage() != StorageClass.Function;
  }

  public ShaderModule module() {
    return module;
  }

  public String name() {
    return name;
  }

  public Stage stage() {
    return stage;
  }

  public ShaderFunction function() {
    return function;
  }

  /** Its function and all that it may call. */
  public List<ShaderFunction> functions() {
    return Collections.unmodifiableList(functions);
  }

  /** The global variables that its code mentions, and the rest of its declared interface, by id. */
  public List<Variable> variables() {
    return List.copyOf(declared.values());
  }

  public List<Variable> variables(StorageClass storage) {
    return declared.values().stream().filter(variable -> variable.storage() == storage).toList();
  }

  /** Whether its code mentions a global variable. Only such resources need a binding. */
  public boolean uses(Variable variable) {
    return used.containsKey(variable.id());
  }

  /** Whether a word of an Input variable can affect what it does; copying it is not enough. */
  public boolean needs(Variable input, int word) {
    NeededWords known = needed;
    if (known == null) {
      known = new NeededWords(this);
      needed = known;
    }
    return known.isNeeded(input.id(), word);
  }

  /** The kinds of instruction in its code. */
  public Set<Op> operations() {
    return Collections.unmodifiableSet(operations);
  }

  /** The number of instructions once each call is replaced by its callee. */
  public long inlinedSize() {
    return inlinedSize;
  }

  /** The operands of an execution mode, with the values of constants in place of ids. */
  public Optional<int[]> mode(ExecutionMode mode) {
    return modes(mode).stream().findFirst();
  }

  /** Like {@link #mode}, for modes that are declared once for each width. */
  public List<int[]> modes(ExecutionMode mode) {
    List<int[]> found = new ArrayList<>();
    for (Instruction in : modes) {
      if (in.operand(1) == mode.code()) {
        int[] operands = in.operands(2);
        found.add(
            in.op() == Op.ExecutionModeId
                ? Arrays.stream(operands).map(module::constantInt).toArray()
                : operands);
      }
    }
    return found;
  }

  public boolean has(ExecutionMode mode) {
    return modes.stream().anyMatch(in -> in.operand(1) == mode.code());
  }

  /** The three extents of a compute shader's workgroup, after specialization. */
  public int[] workgroupSize() {
    int[] size =
        module
            .workgroupSizeConstant()
            .or(() -> mode(ExecutionMode.LocalSizeId))
            .or(() -> mode(ExecutionMode.LocalSize))
            .orElse(new int[] {1, 1, 1});
    double count =
        Arrays.stream(size).mapToDouble(Integer::toUnsignedLong).reduce(1, (a, b) -> a * b);
    if (size.length != 3 || count < 1 || count > Limits.WORKGROUP_INVOCATIONS) {
      throw new InvalidInputException(
          "a workgroup of "
              + Arrays.toString(size)
              + " must have from 1 to "
              + Limits.WORKGROUP_INVOCATIONS
              + " invocations");
    }
    return size.clone();
  }
}
