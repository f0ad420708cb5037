package dev.spirvana.check;

import dev.spirvana.batch.Batch;
import dev.spirvana.interpreter.Action;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Undefined;
import dev.spirvana.model.Variable;
import dev.spirvana.spirv.Instruction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Follows suspect words through a machine's registers and variables, per word and lane, and says
 * when one reaches a {@link Sink}. An action none of whose inputs is suspect costs a look at its
 * accesses and no more.
 *
 * <pre>{@code
 * Machine machine = new Machine(program, batch, true);
 * machine.observe(new Shadow(machine, origins, (sink, in, lane, origin) -> ...));
 * }</pre>
 */
public final class Shadow implements Machine.Observer {
  /** Sees the shader's own accesses to memory, before their values are followed. */
  @FunctionalInterface
  interface Inspector {
    void inspect(Instruction in, Access access);
  }

  private final Machine machine;
  private final Origins origins;
  private final Sink.Listener listener;
  private final Inspector inspector;
  private final ShadowMemory memory;
  private final @Nullable Plan[] plans;
  private final IdentityHashMap<Action, Plan> allPlans = new IdentityHashMap<>();
  private @Nullable Taint[] registers = new Taint[Machine.ACTIVE + 1];

  /** Null for as long as no node of the present action is suspect. */
  private @Nullable Flow flow;

  public Shadow(Machine machine, Origins origins, Sink.Listener listener) {
    this(machine, origins, listener, (in, access) -> {});
  }

  Shadow(Machine machine, Origins origins, Sink.Listener listener, Inspector inspector) {
    this.machine = machine;
    this.origins = origins;
    this.listener = listener;
    this.inspector = inspector;
    this.memory = new ShadowMemory(machine, origins);
    this.plans = new Plan[machine.program().entry().module().binary().instructions().size() + 1];
  }

  /** Why a word of a parameter or result is suspect in a lane; null if it is not. */
  public @Nullable Origin ofResult(int id, int word, int lane) {
    return Taint.at(register(machine.register(id) + word), lane);
  }

  /** Why a word of a lane-private variable, such as an output, is suspect; null if it is not. */
  public @Nullable Origin ofVariable(Variable variable, int word, int lane) {
    return memory.at(machine.variables().rows(variable.id()).first() + word, lane);
  }

  /** The last instruction that stored a suspect value in a word of a lane-private variable. */
  public @Nullable Instruction writer(Variable variable, int word) {
    return memory.writer(machine.variables().rows(variable.id()).first() + word);
  }

  /** The counterpart of {@link Machine#save}. */
  public Runnable save() {
    @Nullable Taint[] saved = registers.clone();
    Runnable variables = memory.save();
    return () -> {
      registers = saved.clone();
      variables.run();
    };
  }

  @Override
  public void starting() {
    Arrays.fill(registers, null);
    memory.reset();
  }

  @Override
  public void computed(@Nullable Instruction in, Action action) {
    Plan plan = plan(in, action);
    flow = null;
    for (int input : plan.inputs) {
      Taint taint = register(input);
      if (flow == null && taint != null && taint.lanes().intersects(machine.activeLanes())) {
        flow = new Flow(machine, plan);
      }
    }
    int next = 0;
    for (int i = 0; flow == null && i < plan.eventful.length; i++) {
      visit(plan, plan.eventful[i]);
      next = plan.eventful[i] + 1;
    }
    for (; flow != null && next < plan.nodes.length; next++) {
      visit(plan, next);
    }
    for (int i = 0; flow != null && i < action.branches().size(); i++) {
      reach(Sink.BRANCH, in, flow.of(action.branches().get(i).condition()), machine.activeLanes());
    }
    assign(plan);
  }

  private Plan plan(@Nullable Instruction in, Action action) {
    int slot = in == null ? 0 : in.index() + 1;
    Plan plan = plans[slot];
    if (plan == null || plan.action.routine() != action.routine()) {
      plan = allPlans.computeIfAbsent(action, _ -> new Plan(machine, in, action, origins));
      plans[slot] = plan;
    }
    return plan;
  }

  private void visit(Plan plan, int position) {
    Node node = plan.nodes[position];
    Access access = plan.accesses[position];
    Taint taint = null;
    if (access != null) {
      taint = access(plan, access);
    } else if (node.is(Basic.INPUT)) {
      taint = Taint.within(register(node.immediate()), machine.activeLanes());
    } else if (node.is(Basic.CLEAR)) {
      memory.clear(node.input(1).immediate(), node.input(2).immediate());
    } else {
      taint = flow == null ? null : flow.through(node);
      if (node.op() instanceof Undefined undefined) {
        taint = Taint.either(taint, arising(plan, node, undefined, taint));
      }
    }
    if (taint != null) {
      flow = flow == null ? new Flow(machine, plan) : flow;
      flow.set(node, taint);
    }
  }

  private @Nullable Taint arising(
      Plan plan, Node node, Undefined undefined, @Nullable Taint inherited) {
    Instruction in = plan.instruction;
    int condition = plan.action.routine().operand(node.input(1));
    if (in == null || !machine.frame().any(condition)) {
      return null;
    }
    return Taint.generate(
        Lanes.where(machine, condition),
        lane ->
            Taint.at(inherited, lane) != null
                ? null
                : origins.undefined(in, lane, undefined.reason()));
  }

  private @Nullable Taint access(Plan plan, Access access) {
    Instruction in = plan.instruction;
    Node node = access.node();
    Taint address = flow == null ? null : flow.ofInputs(node, 0, 3);
    Taint value = flow == null ? null : flow.ofInputs(node, 3, node.inputCount());
    if (address != null && !plan.byHarness) {
      reach(Sink.ADDRESS, in, address, access.lanes());
    }
    Taint result = address;
    if (in != null && plan.needsBounds) {
      inspector.inspect(in, access);
      if (!node.is(Basic.STORE) && !access.surelyInBounds()) {
        result =
            Taint.either(
                result,
                Taint.generate(
                    access.lanes(),
                    lane -> access.inBounds(lane) ? null : origins.outOfBounds(in, lane)));
      }
    }
    int region = access.region();
    if (region == Batch.WORKGROUP) {
      return Taint.either(result, memory.accessWorkgroup(access, value));
    } else if (region == Batch.PRIVATE && !access.writes()) {
      return Taint.either(result, memory.loadPrivate(access));
    } else if (region == Batch.PRIVATE) {
      memory.storePrivate(access, value, in);
    } else if (value != null && access.writes()) {
      leave(in, access, value);
    }
    return result;
  }

  /** A store to memory that others see. A suspect mask counts even where it came out false. */
  private void leave(@Nullable Instruction in, Access access, Taint value) {
    Taint mask = Objects.requireNonNull(flow).of(access.node().input(3));
    Taint stored = Taint.either(Taint.within(value, access.lanes()), mask);
    reach(
        access.region() < Batch.FIRST_DESCRIPTOR ? Sink.OUTPUT : Sink.RESOURCE,
        in,
        Taint.generate(
            value.lanes(),
            lane ->
                access.inBounds(lane) && !isIgnored(access, lane) ? Taint.at(stored, lane) : null),
        machine.activeLanes());
  }

  private boolean isIgnored(Access access, int lane) {
    return machine
        .program()
        .harness()
        .ignores(machine.frame().batch(), access.region(), access.index(lane));
  }

  private void reach(Sink sink, @Nullable Instruction in, @Nullable Taint taint, BitSet lanes) {
    for (int lane = lanes.nextSetBit(0);
        taint != null && lane >= 0;
        lane = lanes.nextSetBit(lane + 1)) {
      Origin origin = Taint.at(taint, lane);
      if (origin != null && !machine.isHelper(lane)) {
        listener.reached(sink, in, lane, origin);
      }
    }
  }

  private void assign(Plan plan) {
    List<Action.Assignment> assignments = plan.action.assignments();
    for (int word = 0; word < assignments.size(); word++) {
      Action.Assignment assignment = assignments.get(word);
      Taint value = flow == null ? null : flow.of(assignment.value());
      if (plan.revised) {
        value = revise(plan, word, assignment.value(), value);
      }
      int number = assignment.register();
      if (value != null || register(number) != null) {
        if (number >= registers.length) {
          registers = Arrays.copyOf(registers, 2 * number);
        }
        registers[number] = Taint.overwrite(registers[number], machine.activeLanes(), value);
      }
    }
  }

  private @Nullable Taint revise(Plan plan, int word, Node node, @Nullable Taint inherited) {
    Instruction in = Objects.requireNonNull(plan.instruction);
    int[] bits = machine.frame().lanes(plan.action.routine().operand(node));
    return Taint.generate(
        machine.activeLanes(),
        lane -> origins.revise(in, word, lane, bits[lane], Taint.at(inherited, lane)));
  }

  private @Nullable Taint register(int number) {
    return number < registers.length ? registers[number] : null;
  }
}
