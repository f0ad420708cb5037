package dev.spirvana.interpreter;

import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Routines;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Node;
import dev.spirvana.model.Block;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.program.Program;
import dev.spirvana.semantics.Lowering;
import dev.spirvana.semantics.PrivateMemory;
import dev.spirvana.semantics.VariableMap;
import dev.spirvana.semantics.Words;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes {@link Action}s. */
final class Translator extends Lowering {
  private final ShaderModule module;
  private final boolean tracksUndefined;
  private final PrivateMemory memory;
  private final Routines routines;
  private final Registers registers;
  private final Map<Integer, int[]> folded = new HashMap<>();
  private Builder builder = new Builder();
  private List<Action.Assignment> assignments = new ArrayList<>();

  Translator(Program program, Frame frame, boolean tracksUndefined) {
    super(program, new VariableMap(program.entry()));
    this.module = program.entry().module();
    this.tracksUndefined = tracksUndefined;
    this.memory = new PrivateMemory(frame.batch().capacity());
    this.registers = new Registers(program.entry(), frame.batch().capacity(), tracksUndefined);
    this.routines = new Routines(frame, registers.count());
  }

  @Override
  public Builder builder() {
    return builder;
  }

  @Override
  public Bool active() {
    return builder.input(Machine.ACTIVE).asBool();
  }

  @Override
  protected PrivateMemory privateMemory() {
    return memory;
  }

  /**
   * Results that turned out constant stay so, which specialises later instructions on their
   * resources.
   */
  @Override
  protected List<Int> result(int id) {
    int[] constant = folded.get(id);
    return constant != null
        ? Words.constants(builder, constant)
        : registers(register(id), module.typeOf(id).words());
  }

  private List<Int> registers(int first, int count) {
    return Words.generate(count, i -> builder.input(first + i));
  }

  int register(int id) {
    return registers.first(id);
  }

  int registerCount() {
    return registers.count();
  }

  /** Leaves the lanes that run the shader in {@link Machine#ACTIVE}. */
  Action prologue() {
    start();
    assign(Machine.ACTIVE, List.of(begin().bits()));
    return finish(List.of());
  }

  Action epilogue() {
    start();
    program().harness().end(this);
    return finish(List.of());
  }

  /** A phi, a call (which only passes the arguments) or another instruction of a block's body. */
  Action instruction(Instruction in) {
    start();
    if (in.op() == Op.Phi) {
      int words = module.type(in.type()).words();
      assign(register(in.result()), registers(register(in.result()) + words, words));
    } else if (in.op() == Op.FunctionCall) {
      List<Instruction> parameters = module.function(in.operand(0)).parameters();
      for (int i = 0; i < parameters.size(); i++) {
        assign(register(parameters.get(i).result()), value(in.operand(1 + i)));
      }
    } else {
      List<Int> words = lower(in);
      if (!words.isEmpty()) {
        assign(register(in.result()), words);
        if (words.stream().allMatch(Int::isConstant)) {
          folded.put(in.result(), words.stream().mapToInt(Int::constantValue).toArray());
        }
      }
    }
    return finish(List.of());
  }

  /** A block's terminator, in a function that {@code call} called. */
  Action terminator(ShaderFunction function, Block block, @Nullable Instruction call) {
    start();
    Instruction in = block.terminator();
    if (in.op() == Op.Kill || in.op() == Op.TerminateInvocation) {
      discard();
    } else if (call != null && (in.op() == Op.ReturnValue || in.op() == Op.Unreachable)) {
      int words = module.type(call.type()).words();
      assign(
          register(call.result()),
          in.op() == Op.ReturnValue
              ? value(in.operand(0))
              : Collections.nCopies(words, builder.integer(0)));
    }
    List<Action.Branch> branches = new ArrayList<>();
    for (Branch branch : branches(in)) {
      Block target = function.block(branch.label());
      branches.add(new Action.Branch(target, active().and(branch.condition()).node()));
      for (Instruction phi : target.phis()) {
        assign(
            register(phi.result()) + module.type(phi.type()).words(),
            value(Block.incoming(phi, block.label())));
      }
    }
    return finish(branches);
  }

  private void start() {
    builder = new Builder(tracksUndefined);
    assignments = new ArrayList<>();
  }

  private void assign(int first, List<Int> words) {
    for (int i = 0; i < words.size(); i++) {
      assignments.add(new Action.Assignment(first + i, words.get(i).node()));
    }
  }

  private Action finish(List<Action.Branch> branches) {
    List<Node> results =
        Words.concat(
            Words.map(assignments, Action.Assignment::value),
            Words.map(branches, Action.Branch::condition));
    return new Action(routines.compile(builder.nodes(), results), assignments, branches);
  }
}
