package dev.spirvana.check;

import dev.spirvana.batch.Batch;
import dev.spirvana.interpreter.Action;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.ir.Atomic;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Harness;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Watches one machine, which must track undefined values, for every kind of {@link Fault}. */
public final class Checker implements Machine.Observer {
  private static final int WORKGROUP_SCOPE = 2;

  /** The bits of memory semantics that order other accesses. */
  private static final int ORDERING = 0x1e;

  private final Machine machine;
  private final EntryPoint entry;
  private final ShaderModule module;
  private final Consumer<Fault> listener;
  private final Evidence evidence;
  private final Shadow shadow;
  private final Races races;
  private final IntFunction<List<Integer>> identities;
  private final List<BitSet> workgroups = new ArrayList<>();

  /** Only its first fault is reported: the rest may follow from it. */
  private final BitSet faulted = new BitSet();

  /** The listener hears of the first fault of each invocation, and may throw. */
  public Checker(Machine machine, Consumer<Fault> listener) {
    this.machine = machine;
    this.entry = machine.program().entry();
    this.module = entry.module();
    this.listener = listener;
    this.evidence = new Evidence(machine);
    this.shadow = new Shadow(machine, new UndefinedOrigins(machine), this::reached, this::inspect);
    Harness harness = machine.program().harness();
    Batch batch = machine.frame().batch();
    this.races =
        new Races(
            module.binary().instructions(),
            machine.variables().workgroupBytes() / 4 * harness.workgroups(),
            batch.capacity());
    this.identities = Lanes.evaluator(batch, builder -> harness.identity(builder, entry.stage()));
    if (entry.stage() == Stage.COMPUTE && entry.operations().contains(Op.ControlBarrier)) {
      IntFunction<List<Integer>> slots =
          Lanes.evaluator(batch, builder -> List.of(harness.workgroup(builder)));
      Map<List<Integer>, BitSet> members = new LinkedHashMap<>();
      for (int lane = 0; lane < batch.capacity(); lane++) {
        members.computeIfAbsent(slots.apply(lane), _ -> new BitSet()).set(lane);
      }
      workgroups.addAll(members.values());
    }
  }

  @Override
  public void starting() {
    faulted.clear();
    shadow.starting();
    races.reset();
  }

  @Override
  public void computed(@Nullable Instruction in, Action action) {
    if (in != null && entry.stage() == Stage.COMPUTE) {
      if (in.op() == Op.ControlBarrier) {
        barrier(in);
      } else if (in.op() == Op.MemoryBarrier) {
        races.fence(machine.activeLanes());
      }
    }
    shadow.computed(in, action);
  }

  private void barrier(Instruction in) {
    BitSet active = machine.activeLanes();
    boolean wholeWorkgroup = module.constantInt(in.operand(0)) <= WORKGROUP_SCOPE;
    races.barrier(active, wholeWorkgroup);
    for (BitSet workgroup : workgroups) {
      if (wholeWorkgroup && workgroup.intersects(active)) {
        BitSet absent = (BitSet) workgroup.clone();
        absent.andNot(active);
        absent.stream()
            .filter(machine::isStarted)
            .findFirst()
            .ifPresent(lane -> diverged(in, workgroup, lane));
      }
    }
  }

  private void diverged(Instruction in, BitSet workgroup, int absent) {
    int[] present = workgroup.stream().filter(machine::isActive).toArray();
    report(
        Fault.Kind.DIVERGENT_BARRIER,
        in,
        present[0],
        null,
        () ->
            "divergent barrier in "
                + name(present[0])
                + ": only "
                + present.length
                + " of the workgroup's "
                + workgroup.stream().filter(machine::isStarted).count()
                + " invocations reach it, and "
                + name(absent)
                + " does not. Move it to where all of them run.");
  }

  private void inspect(Instruction in, Access access) {
    if (access.writes() && !access.surelyInBounds()) {
      access.lanes().stream()
          .filter(lane -> !access.inBounds(lane) && !machine.isHelper(lane))
          .forEach(lane ->
              report(
                  Fault.Kind.OUT_OF_BOUNDS_WRITE,
                  in,
                  lane,
                  null,
                  () ->
                      "out-of-bounds write in "
                          + name(lane)
                          + ": "
                          + written(in, lane)
                          + evidence.target(in, lane, true)
                          + evidence.bound(in, lane, true)
                          + "."));
    }
    // A store of less than a word shares the word with its neighbours, and races with none.
    if (entry.stage() != Stage.COMPUTE || access.node().is(Atomic.INSERT)) {
      return;
    }
    if (access.isAtomic()) {
      if (!module.isConstant(in.operand(2))
          || (module.constantInt(in.operand(2)) & ORDERING) != 0) {
        races.fence(access.lanes());
      }
      races.atomic(access.lanes());
    }
    if (access.region() == Batch.WORKGROUP) {
      BitSet lanes = access.lanes();
      for (int lane = lanes.nextSetBit(0); lane >= 0; lane = lanes.nextSetBit(lane + 1)) {
        Races.Rival rival = races.add(in, access, lane);
        if (rival != null) {
          raced(in, access, lane, rival);
        }
      }
    }
  }

  private String written(Instruction in, int lane) {
    String value = in.op() == Op.Store ? evidence.operands(in, lane).get() : "";
    return value.isEmpty() ? "to " : value + " to ";
  }

  private void raced(Instruction in, Access access, int lane, Races.Rival rival) {
    report(
        Fault.Kind.DATA_RACE,
        in,
        lane,
        null,
        () ->
            "data race on workgroup memory: "
                + name(lane)
                + (access.writes() ? " writes " + written(in, lane) : " reads ")
                + evidence.target(in, lane, access.writes())
                + ", which "
                + name(rival.lane())
                + (rival.wrote() ? " wrote" : " read")
                + " at "
                + module.place(rival.instruction())
                + ". Put a barrier between the two, or use atomics.");
  }

  private void reached(Sink sink, @Nullable Instruction in, int lane, Origin origin) {
    if (faulted.get(lane)) {
      return;
    }
    for (Variable output : entry.variables(StorageClass.Output)) {
      for (int word = 0;
          sink == Sink.OUTPUT
              && machine.variables().isPrivate(output.id())
              && word < output.type().words();
          word++) {
        if (origin.equals(shadow.ofVariable(output, word, lane))) {
          undefined("output " + component(output, word), shadow.writer(output, word), lane, origin);
          return;
        }
      }
    }
    undefined(describe(sink, in, lane), in, lane, origin);
  }

  private String describe(Sink sink, @Nullable Instruction in, int lane) {
    return switch (sink) {
      case OUTPUT ->
          in != null && in.op() == Op.Store
              ? "output " + evidence.target(in, lane, true)
              : "an output";
      case BRANCH -> "a branch";
      case ADDRESS -> "an address";
      case RESOURCE -> in == null ? "a resource" : evidence.target(in, lane, true);
    };
  }

  /** Names the part of an output that holds a word. */
  public static String component(Variable output, int word) {
    Type type = output.type();
    String name = output.describe();
    if (type instanceof Type.Struct block) {
      for (int i = 0; i < block.length() && block.wordOffset(i) <= word; i++) {
        String member = block.members().get(i).name();
        name = member.isEmpty() ? output.describe() : "'" + member + "'";
      }
    }
    return type instanceof Type.Vector
        ? name + ", component " + "xyzw".charAt(Math.min(3, word / type.scalar().words())) + ","
        : name;
  }

  private void undefined(String sink, @Nullable Instruction in, int lane, Origin origin) {
    report(
        Fault.Kind.UNDEFINED_VALUE,
        in,
        lane,
        origin,
        () ->
            "an undefined value reaches "
                + sink
                + " in "
                + name(lane)
                + ". It comes from "
                + origin.describe()
                + ".");
  }

  private void report(
      Fault.Kind kind,
      @Nullable Instruction in,
      int lane,
      @Nullable Origin origin,
      Supplier<String> text) {
    if (!faulted.get(lane)) {
      faulted.set(lane);
      String place = in == null ? module.name() : module.place(in);
      listener.accept(
          new Fault(
              kind,
              entry.stage(),
              in,
              identities.apply(lane),
              lane,
              origin,
              place + ": " + text.get()));
    }
  }

  private String name(int lane) {
    List<Integer> id = identities.apply(lane);
    if (id.isEmpty()) {
      return "this invocation";
    }
    String numbers = id.stream().map(String::valueOf).collect(Collectors.joining(","));
    return switch (entry.stage()) {
      case FRAGMENT -> "pixel " + numbers;
      case COMPUTE -> "invocation " + numbers;
      case VERTEX -> "vertex " + id.get(0) + (id.get(1) == 0 ? "" : " of instance " + id.get(1));
      default -> "primitive " + numbers;
    };
  }
}
