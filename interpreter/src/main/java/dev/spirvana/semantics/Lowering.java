package dev.spirvana.semantics;

import dev.spirvana.batch.Batch;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Wide;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Invocation;
import dev.spirvana.program.Program;
import dev.spirvana.program.Signature;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns a program's instructions into expressions. An engine extends it to say where values are
 * kept and which lanes are active, and handles calls, phis and the order of blocks itself.
 */
public abstract class Lowering implements Invocation {
  /** Where a terminator sends the lanes in which a condition holds. */
  public record Branch(int label, Bool condition) {}

  private final Program program;
  private final ShaderModule module;
  private final VariableMap variables;
  private final Map<Integer, Signature.Slot> slots = new HashMap<>();

  protected Lowering(Program program, VariableMap variables) {
    this.program = program;
    this.module = program.entry().module();
    this.variables = variables;
    program
        .signature()
        .slots()
        .values()
        .forEach(own -> own.forEach(slot -> slots.put(slot.region(), slot)));
  }

  /** The words of a parameter or of an earlier instruction's result. */
  protected abstract List<Int> result(int id);

  protected abstract PrivateMemory privateMemory();

  /** Like {@link #active}, but free to hold in quads where the harness started no lane. */
  protected Bool activeInQuad() {
    return active();
  }

  @Override
  public final Program program() {
    return program;
  }

  public final VariableMap variables() {
    return variables;
  }

  /** The words of any value. */
  public final List<Int> value(int id) {
    if (module.isConstant(id)) {
      List<Int> words = Words.constants(builder(), module.constant(id));
      return module.definition(id).op() == Op.Undef
          ? Words.map(words, word -> word.undefinedIf(() -> builder().bool(true), "an OpUndef"))
          : words;
    }
    return module.definition(id).op() == Op.Variable
        ? pointerTo(module.variable(id)).words()
        : result(id);
  }

  /**
   * Lowers an instruction of a block's body other than a call, and gives the words of its result.
   */
  public final List<Int> lower(Instruction in) {
    try {
      List<Int> words = Meanings.of(module, in).apply(new Operands(module, in, builder(), this));
      if (in.type() != 0 && words.size() != module.type(in.type()).words()) {
        throw new InvalidInputException(
            "its operands do not give its result type, " + module.type(in.type()));
      }
      return words;
    } catch (InvalidInputException e) {
      throw e.at(module.name() + ": " + in.place());
    }
  }

  /** A terminator's branches, each label once. The conditions exclude each other, and one holds. */
  public final List<Branch> branches(Instruction terminator) {
    int[] labels = module.targets(terminator);
    Map<Integer, Bool> conditions = new LinkedHashMap<>();
    Bool untaken = builder().bool(true);
    for (int i = 1; i < labels.length; i++) {
      Bool taken = untaken.and(condition(terminator, i));
      if (labels[i] != labels[0]) {
        conditions.merge(labels[i], taken, Bool::or);
        untaken = untaken.and(condition(terminator, i).not());
      }
    }
    if (labels.length > 0) {
      conditions.put(labels[0], untaken);
    }
    List<Branch> branches = new ArrayList<>();
    conditions.forEach((label, condition) -> branches.add(new Branch(label, condition)));
    return branches;
  }

  private Bool condition(Instruction terminator, int target) {
    Type.Scalar type = module.typeOf(terminator.operand(0)).scalar();
    Int selector = Words.components(type, value(terminator.operand(0)), false).get(0);
    if (terminator.op() == Op.BranchConditional) {
      return selector.asBool().not();
    }
    int at = 2 + (target - 1) * (type.words() + 1);
    long literal =
        Wide.join(terminator.operand(at), terminator.operand(at + 1))
            & (-1L >>> (64 - type.width()));
    return selector.equalTo(selector.constant(literal));
  }

  /** Sets up all lanes, and gives those that run the entry point. Workgroup memory must be zero. */
  public final Bool begin() {
    privateMemory().clear(VariableMap.STATE, variables.rows(VariableMap.STATE), active());
    for (Variable variable : program.entry().variables()) {
      if (isPrivate(variable.storage())) {
        initialize(variable);
      }
    }
    if (isPrivate(StorageClass.Input)) {
      Subgroups.provideBuiltIns(this);
    }
    return program.harness().begin(this);
  }

  /** Gives a lane-private variable its first value, and gives the pointer to it. */
  final List<Int> initialize(Variable variable) {
    Pointer pointer = pointerTo(variable);
    privateMemory().clear(variable.id(), variables.rows(variable.id()), active());
    if (variable.initializer() != 0) {
      privateMemory().store(pointer, active(), value(variable.initializer()));
    }
    return pointer.words();
  }

  /** Marks the active lanes as killed, terminated or demoted. */
  public final void discard() {
    setState(VariableMap.DISCARDED, builder().bool(true).bits());
    setHelper(builder().bool(true));
  }

  /** The lanes whose stores reach shared memory. */
  public final Bool writing() {
    return program.entry().stage() == Stage.FRAGMENT ? active().and(helper().not()) : active();
  }

  final boolean isPrivate(StorageClass storage) {
    return switch (storage) {
      case Function, Private -> true;
      case Input, Output -> !program.harness().holds(storage);
      default -> false;
    };
  }

  final boolean isMutable(StorageClass storage, Int region) {
    Signature.Slot slot = region.isConstant() ? slots.get(region.constantValue()) : null;
    return slot != null ? slot.mutable() : storage != StorageClass.Input;
  }

  private Pointer pointerTo(Variable variable) {
    Builder builder = builder();
    Bool valid = builder.bool(true);
    if (isPrivate(variable.storage())) {
      return privateWord(variable.id(), 0);
    } else if (variable.storage() == StorageClass.Workgroup) {
      Int start = program.harness().workgroup(builder).times(variables.workgroupBytes());
      return new Pointer(
          builder.integer(Batch.WORKGROUP),
          start.plus(variables.workgroupOffset(variable.id())),
          valid);
    } else if (variable.isResource()) {
      List<Signature.Slot> own = program.signature().slots(variable);
      int bound =
          AccessChains.isDescriptorArray(variable.type(), variable.storage()) ? own.size() : 0;
      return new Pointer(builder.integer(own.get(0).region()), builder.integer(bound), valid);
    }
    Address held = program.harness().locate(builder, variable);
    return new Pointer(
        held.region(),
        held.index().plus(held.displacement()).shiftLeft(2),
        held.index().greaterThan(-1));
  }

  private Pointer privateWord(int variable, int word) {
    Builder builder = builder();
    VariableMap.Rows rows = variables.rows(variable);
    return new Pointer(
        builder.integer(variable), builder.integer(4 * (rows.first() + word)), builder.bool(true));
  }

  @Override
  public final Int read(Variable variable, int word) {
    return isPrivate(variable.storage())
        ? privateMemory().load(privateWord(variable.id(), word), 1).get(0)
        : pointerTo(variable).word(true).plus(word).load();
  }

  @Override
  public final void write(Variable variable, int word, Int value) {
    if (isPrivate(variable.storage())) {
      privateMemory().store(privateWord(variable.id(), word), active(), List.of(value));
    } else {
      pointerTo(variable).word(true).plus(word).store(active(), value);
    }
  }

  private Int state(int word) {
    return privateMemory().load(privateWord(VariableMap.STATE, word), 1).get(0);
  }

  private void setState(int word, Int value) {
    privateMemory().store(privateWord(VariableMap.STATE, word), active(), List.of(value));
  }

  @Override
  public final Int scratch(int number) {
    return state(Objects.checkIndex(number, SCRATCH_WORDS));
  }

  @Override
  public final void setScratch(int number, Int value) {
    setState(Objects.checkIndex(number, SCRATCH_WORDS), value);
  }

  @Override
  public final Bool helper() {
    return state(VariableMap.HELPER).asBool();
  }

  @Override
  public final void setHelper(Bool helper) {
    setState(VariableMap.HELPER, helper.bits());
    provide(BuiltIn.HelperInvocation, helper.bits());
  }

  @Override
  public final Bool discarded() {
    return state(VariableMap.DISCARDED).asBool();
  }
}
