package dev.spirvana.debugger.internal.replay;

import dev.spirvana.debugger.info.DebugInfo;
import dev.spirvana.debugger.info.Scope;
import dev.spirvana.debugger.info.Site;
import dev.spirvana.debugger.value.Absent;
import dev.spirvana.debugger.value.LiveValue;
import dev.spirvana.debugger.value.Parts;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.interpreter.Activation;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.model.Block;
import dev.spirvana.model.SourceLine;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows one lane through its source: which line it is on, and where its variables are. */
public final class Cursor {
  private final Machine machine;
  private final DebugInfo info;
  private final Storage storage;

  /** For each open call, inlined or not, the site of its latest stop. */
  private List<@Nullable Site> lines = new ArrayList<>();

  private Map<Integer, LiveValue> variables = new HashMap<>();
  private @Nullable Instruction instruction;
  private @Nullable Instruction previous;
  private @Nullable Instruction latestStop;
  private int depth;
  private long steps;
  private boolean startsLine;
  private boolean startsFunction;
  private boolean stoppedInIteration;

  Cursor(Machine machine, DebugInfo info, Storage storage) {
    this.machine = machine;
    this.info = info;
    this.storage = storage;
  }

  /** Takes in the machine's next instruction, if it is the lane's. */
  void arrive() {
    if (instruction != null) {
      previous = instruction;
      steps++;
    }
    instruction = null;
    startsLine = false;
    startsFunction = false;
    if (!machine.running() || !machine.isActive(storage.lane())) {
      return;
    }
    List<Activation> calls = machine.calls();
    Instruction next = calls.get(0).instruction();
    Site site = info.site(next);
    instruction = next;
    depth = 0;
    for (Activation call : calls) {
      depth += 1 + info.site(call.instruction()).depth();
    }
    site.notes().forEach(this::take);
    track(site, entersLoop(calls.get(0)));
  }

  /** Whether the lane is at the first instruction of a loop's header. */
  private static boolean entersLoop(Activation call) {
    Block block = call.block();
    List<Instruction> first = block.phis().isEmpty() ? block.body() : block.phis();
    return block.isLoopHeader()
        && call.instruction().equals(first.isEmpty() ? block.terminator() : first.get(0));
  }

  private void track(Site site, boolean entersLoop) {
    while (lines.size() > depth) {
      lines.removeLast();
    }
    while (lines.size() < depth) {
      lines.add(null);
    }
    Site last = lines.get(depth - 1);
    // A loop that never leaves its line starts that line anew with each iteration.
    if (entersLoop
        && !stoppedInIteration
        && last != null
        && previous != null
        && instruction != null
        && previous.index() >= instruction.index()) {
      last = new Site(new SourceLine("", 0), false, last.scope(), last.inlinedAt(), List.of());
      lines.set(depth - 1, last);
    }
    if (site.isStop()) {
      startsFunction = last == null || !Objects.equals(last.inlinedAt(), site.inlinedAt());
      startsLine = startsFunction || !Objects.requireNonNull(last).line().equals(site.line());
      lines.set(depth - 1, site);
      latestStop = instruction;
    }
    stoppedInIteration =
        !entersLoop && (stoppedInIteration || (startsLine && last != null && last.isStop()));
  }

  private void take(Site.Note note) {
    Scope.Local variable = note.variable();
    try {
      List<Integer> path =
          note.indexes().stream().map(id -> ((Number) storage.of(id).scalar()).intValue()).toList();
      LiveValue whole = variables.getOrDefault(variable.id(), new Absent(variable.type()));
      LiveValue part =
          info.module().definition(note.value()).op() == Op.Undef
              ? new Absent(new Type.Nothing())
              : storage.of(note.value());
      variables.put(variable.id(), Parts.replace(whole, path, part));
    } catch (InvalidInputException | ClassCastException odd) {
      variables.remove(variable.id());
    }
  }

  /** Starts over at the machine's first instruction. */
  void restart() {
    lines.clear();
    variables.clear();
    instruction = null;
    previous = null;
    latestStop = null;
    steps = 0;
    stoppedInIteration = false;
    arrive();
  }

  Runnable save() {
    Cursor saved = new Cursor(machine, info, storage);
    saved.copy(this);
    return () -> copy(saved);
  }

  private void copy(Cursor from) {
    lines = new ArrayList<>(from.lines);
    variables = new HashMap<>(from.variables);
    instruction = from.instruction;
    previous = from.previous;
    latestStop = from.latestStop;
    depth = from.depth;
    steps = from.steps;
    startsLine = from.startsLine;
    startsFunction = from.startsFunction;
    stoppedInIteration = from.stoppedInIteration;
  }

  /** Whether the lane runs the batch's next instruction. */
  public boolean isActive() {
    return instruction != null;
  }

  /** The batch's next instruction, if the lane runs it. */
  public @Nullable Instruction instruction() {
    return instruction;
  }

  /** The latest instruction on a line of the source that the lane has come to. */
  public @Nullable Instruction latestStop() {
    return latestStop;
  }

  /** The number of calls that the lane was in when it was last active, inlined ones included. */
  public int depth() {
    return depth;
  }

  /** How many instructions the lane has run. */
  public long steps() {
    return steps;
  }

  /** Whether the lane is about to start on a line, other than by returning into it. */
  public boolean startsLine() {
    return startsLine;
  }

  /** Whether the line that the lane is about to start on is the first of a call. */
  public boolean startsFunction() {
    return startsFunction;
  }

  /** A source variable, if the code has said where it is. */
  public Optional<LiveValue> find(Scope.Local variable) {
    return Optional.ofNullable(variables.get(variable.id()));
  }
}
