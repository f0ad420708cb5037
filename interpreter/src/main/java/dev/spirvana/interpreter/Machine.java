package dev.spirvana.interpreter;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.LaneLoop;
import dev.spirvana.batch.Region;
import dev.spirvana.batch.Routine;
import dev.spirvana.batch.Runs;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.ir.Undefined;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.program.Program;
import dev.spirvana.program.Runner;
import dev.spirvana.program.StepCounter;
import dev.spirvana.semantics.VariableMap;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs a batch one instruction at a time. The lanes move in step: those at the first block in
 * structured order run while the others wait. So they reconverge as early as they can, and all of a
 * workgroup is at a barrier together.
 */
public final class Machine implements Runner {
  /** The register that is -1 in the lanes which run the present instruction. */
  public static final int ACTIVE = Frame.FIRST_FREE;

  /** A shader with more nodes than this is translated again as it runs, to bound the memory. */
  private static final int KEPT_NODES = 1 << 17;

  /** Sees each action after its routine has run, and before its results are assigned. */
  @FunctionalInterface
  public interface Observer {
    /** The instruction is null for the two ends of the harness. */
    void computed(@Nullable Instruction instruction, Action action);

    /** Sees a node that has an effect, such as a store, after its inputs and before it runs. */
    default void beforeEffect(Routine routine, Node node) {}

    /** A run is about to start, with new variables and workgroup memory. */
    default void starting() {}
  }

  private final Program program;
  private final Frame frame;
  private final Translator translator;
  private final StepCounter steps;
  private final LaneLoop select = LaneLoop.of(Prim.SELECT);
  private final @Nullable Action[] actions;
  private final Map<Long, Action> returns = new HashMap<>();
  private final Action prologue;
  private final Action epilogue;
  private final Region privateMemory;
  private final Region workgroupMemory;
  private final Deque<Activation> calls = new ArrayDeque<>();
  private @Nullable Observer observer;
  private BitSet started = new BitSet();
  private BitSet active = new BitSet();
  private boolean allActive;
  private int keptNodes;
  private boolean leavesTraces;

  /**
   * With {@code tracksUndefined}, routines keep their {@link Undefined} nodes for an observer, and
   * every result stays in its registers.
   */
  public Machine(Program program, Batch batch, boolean tracksUndefined) {
    this.program = program;
    this.frame = new Frame(batch);
    this.translator = new Translator(program, frame, tracksUndefined);
    this.steps = new StepCounter(program.entry().module());
    this.actions = new Action[program.entry().module().binary().instructions().size()];
    this.prologue = translator.prologue();
    this.epilogue = translator.epilogue();
    this.leavesTraces = prologue.leavesTraces();
    this.privateMemory = Region.local(new int[variables().rowCount() * batch.capacity()]);
    this.workgroupMemory =
        Region.local(new int[variables().workgroupBytes() / 4 * program.harness().workgroups()]);
  }

  public void observe(@Nullable Observer observer) {
    this.observer = observer;
  }

  @Override
  public void run(int lanes) {
    start(lanes);
    while (running()) {
      step();
    }
    finish();
  }

  /** Runs the start of the harness, and stops before the entry point's first instruction. */
  public void start(int lanes) {
    frame.batch().setRegion(Batch.PRIVATE, privateMemory);
    frame.batch().setRegion(Batch.WORKGROUP, workgroupMemory);
    Arrays.fill(workgroupMemory.words(), 0);
    steps.reset(0);
    calls.clear();
    BitSet all = new BitSet();
    all.set(0, Batch.roundUp(lanes));
    activate(all);
    if (observer != null) {
      observer.starting();
    }
    perform(null, prologue);
    started = new BitSet();
    collect(frame.lanes(ACTIVE), started);
    activate(started);
    if (!started.isEmpty()) {
      calls.push(new Activation(program.entry().function(), null, (BitSet) started.clone()));
    }
  }

  /**
   * Like {@link #run}, but gives up after so many loop iterations if it has left no trace, so that
   * a faster engine can start again.
   *
   * @return whether it ran to the end
   */
  public boolean tryRun(int lanes, int iterations) {
    start(lanes);
    while (running() && steps.count() < iterations) {
      step();
    }
    if (running() && !leavesTraces) {
      return false;
    }
    while (running()) {
      step();
    }
    finish();
    return true;
  }

  /** Whether any lane has instructions left. */
  public boolean running() {
    return !calls.isEmpty();
  }

  /** Runs one instruction in the active lanes. */
  public void step() {
    Activation top = calls.element();
    Instruction in = top.instruction();
    if (top.atTerminator()) {
      leaveBlock(top, in);
      return;
    }
    Action action = actions[in.index()];
    if (action == null) {
      action = admit(translator.instruction(in));
      actions[in.index()] = action;
    }
    perform(in, action);
    if (in.op() == Op.FunctionCall) {
      calls.push(
          new Activation(
              program.entry().module().function(in.operand(0)), in, (BitSet) active.clone()));
    } else {
      top.advance();
    }
  }

  /** Takes note of a new action, and forgets the earlier ones if they have grown too large. */
  private Action admit(Action action) {
    leavesTraces |= action.leavesTraces();
    keptNodes += action.routine().nodes().size();
    if (keptNodes > KEPT_NODES && observer == null) {
      Arrays.fill(actions, null);
      keptNodes = 0;
    }
    return action;
  }

  /** Runs the end of the harness. */
  public void finish() {
    if (!started.isEmpty()) {
      activate(started);
      perform(null, epilogue);
    }
  }

  private void leaveBlock(Activation top, Instruction terminator) {
    Action action = terminator(top, terminator);
    perform(terminator, action);
    if (terminator.op() == Op.Kill || terminator.op() == Op.TerminateInvocation) {
      calls.forEach(call -> call.callers().andNot(active));
    }
    for (Action.Branch branch : action.branches()) {
      int taken = action.routine().operand(branch.condition());
      if (frame.any(taken)) {
        if (taken == ACTIVE) {
          top.waitingAt(branch.target()).or(active);
        } else {
          collect(frame.lanes(taken), top.waitingAt(branch.target()));
        }
        if (branch.target().position() <= top.block().position()) {
          steps.add(1, branch.target());
        }
      }
    }
    schedule();
  }

  /** Where a result goes depends on the call, so a return has an action for each. */
  private Action terminator(Activation top, Instruction in) {
    Instruction call = top.call();
    if (call != null && (in.op() == Op.ReturnValue || in.op() == Op.Unreachable)) {
      return returns.computeIfAbsent(
          (long) in.index() * actions.length + call.index(),
          _ -> admit(translator.terminator(top.function(), top.block(), call)));
    }
    Action action = actions[in.index()];
    if (action == null) {
      action = admit(translator.terminator(top.function(), top.block(), null));
      actions[in.index()] = action;
    }
    return action;
  }

  /** Activates the first waiting lanes of the innermost call, or else returns from it. */
  private void schedule() {
    while (!calls.isEmpty()) {
      BitSet next = calls.element().resume();
      if (next == null) {
        next = calls.pop().callers();
        if (calls.isEmpty() || next.isEmpty()) {
          continue;
        }
        calls.element().advance();
      }
      if (!next.equals(active)) {
        activate(next);
      }
      return;
    }
  }

  private void perform(@Nullable Instruction in, Action action) {
    Observer watching = observer;
    if (watching == null) {
      action.routine().run(frame);
    } else {
      action.routine().run(frame, node -> watching.beforeEffect(action.routine(), node));
      watching.computed(in, action);
    }
    int from = frame.from();
    int[] mask = frame.lanes(ACTIVE);
    List<Action.Assignment> assignments = action.assignments();
    for (int i = 0; i < assignments.size(); i++) {
      int[] register = frame.lanes(assignments.get(i).register());
      int[] value = frame.lanes(action.routine().operand(assignments.get(i).value()));
      if (allActive) {
        System.arraycopy(value, from, register, from, frame.to() - from);
      } else {
        select.run(register, mask, value, register, from, frame.to());
      }
    }
  }

  private void activate(BitSet lanes) {
    active = lanes;
    int[] mask = frame.lanes(ACTIVE);
    Arrays.fill(mask, 0);
    for (int first = lanes.nextSetBit(0), end; first >= 0; first = lanes.nextSetBit(end)) {
      end = lanes.nextClearBit(first);
      Arrays.fill(mask, first, end, -1);
    }
    frame.confine(Math.max(0, lanes.nextSetBit(0)), lanes.length());
    allActive = lanes.cardinality() == frame.to() - frame.from();
  }

  private void collect(int[] mask, BitSet lanes) {
    for (int first = frame.from(), end; first < frame.to(); first = end) {
      end = Runs.end(mask, first, frame.to());
      if (mask[first] != 0) {
        lanes.set(first, end);
      }
    }
  }

  public Program program() {
    return program;
  }

  public Frame frame() {
    return frame;
  }

  public VariableMap variables() {
    return translator.variables();
  }

  /** The first of the registers that hold the words of a parameter or result. */
  public int register(int id) {
    return translator.register(id);
  }

  /** The present words of a constant, parameter or result. The caller must not change them. */
  public int[] words(int id, int lane) {
    ShaderModule module = program.entry().module();
    if (module.isConstant(id)) {
      return module.constant(id);
    }
    int first = register(id);
    int[] words = new int[module.typeOf(id).words()];
    Arrays.setAll(words, word -> frame.get(first + word, lane));
    return words;
  }

  /** A lane's word in a row of its {@link #variables}; zero out of bounds. */
  public int privateWord(int row, int lane) {
    return privateMemory.get(row * frame.batch().capacity() + lane);
  }

  /** The calls in progress, innermost first. */
  public List<Activation> calls() {
    return List.copyOf(calls);
  }

  /** Whether a lane runs the next instruction. */
  public boolean isActive(int lane) {
    return active.get(lane);
  }

  /** The lanes that run the next instruction. The set never changes, and must not be changed. */
  public BitSet activeLanes() {
    return active;
  }

  /** Whether a lane only runs for its neighbours' derivatives, or has been discarded. */
  public boolean isHelper(int lane) {
    return privateWord(VariableMap.HELPER, lane) != 0;
  }

  /** Whether the harness started a lane. */
  public boolean isStarted(int lane) {
    return started.get(lane);
  }

  /** Saves all state but the caller's regions and the resources; running the result restores it. */
  public Runnable save() {
    int[][] registers = new int[translator.registerCount()][];
    Arrays.setAll(
        registers,
        i ->
            i > ACTIVE && i < frame.registers().length && frame.registers()[i] != null
                ? frame.lanes(i).clone()
                : new int[0]);
    int[] privateWords = privateMemory.words().clone();
    int[] workgroupWords = workgroupMemory.words().clone();
    List<Activation> stack = calls.stream().map(Activation::copy).toList();
    BitSet lanes = (BitSet) active.clone();
    long count = steps.count();
    return () -> {
      for (int i = ACTIVE + 1; i < Math.min(registers.length, frame.registers().length); i++) {
        if (frame.registers()[i] != null) {
          Arrays.fill(frame.lanes(i), 0);
          System.arraycopy(registers[i], 0, frame.lanes(i), 0, registers[i].length);
        }
      }
      System.arraycopy(privateWords, 0, privateMemory.words(), 0, privateWords.length);
      System.arraycopy(workgroupWords, 0, workgroupMemory.words(), 0, workgroupWords.length);
      calls.clear();
      stack.forEach(call -> calls.add(call.copy()));
      steps.reset(count);
      activate(lanes);
    };
  }
}
