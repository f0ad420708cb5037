package dev.spirvana.debugger;

import dev.spirvana.debugger.info.DebugInfo;
import dev.spirvana.debugger.info.NamedLocals;
import dev.spirvana.debugger.info.Scope;
import dev.spirvana.debugger.info.Site;
import dev.spirvana.debugger.internal.replay.Storage;
import dev.spirvana.debugger.internal.replay.Timeline;
import dev.spirvana.debugger.value.Absent;
import dev.spirvana.debugger.value.LiveValue;
import dev.spirvana.interpreter.Activation;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.spirv.Disassembler;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Gives the followed lane's calls and variables their names in the source. */
final class Inspector {
  private final Timeline timeline;
  private final Storage storage;
  private final DebugInfo info;
  private final ShaderModule module;
  private final Disassembler disassembler;
  private final Map<ShaderFunction, NamedLocals> namedLocals = new HashMap<>();
  private final Map<String, Supplier<LiveValue>> globals = new LinkedHashMap<>();
  private final Map<String, Variable> variables = new HashMap<>();
  private final Map<String, Integer> ids = new HashMap<>();

  Inspector(Timeline timeline, DebugInfo info) {
    this.timeline = timeline;
    this.storage = timeline.storage();
    this.info = info;
    this.module = info.module();
    this.disassembler = info.sources().disassembler();
    timeline.machine().program().entry().variables().stream()
        .filter(storage::has)
        .forEach(this::addGlobal);
    for (Instruction in : module.binary().instructions()) {
      if (in.type() != 0 && in.op() != Op.Function) {
        ids.put("%" + in.result(), in.result());
        ids.put(disassembler.name(in.result()), in.result());
      }
    }
  }

  /** The members of a block without a name go by their own names, as in the source. */
  private void addGlobal(Variable variable) {
    String name = info.name(variable);
    Supplier<LiveValue> value = () -> storage.of(variable.id());
    if (name.isEmpty()
        && variable.type() instanceof Type.Struct block
        && block.members().stream().noneMatch(member -> member.name().isEmpty())) {
      for (int i = 0; i < block.length(); i++) {
        int member = i;
        addGlobal(block.members().get(i).name(), variable, () -> value.get().child(member));
      }
      variables.putIfAbsent(block.name(), variable);
    } else {
      addGlobal(name.isEmpty() ? disassembler.name(variable.id()) : name, variable, value);
    }
  }

  private void addGlobal(String name, Variable variable, Supplier<LiveValue> value) {
    String free = globals.containsKey(name) ? disassembler.name(variable.id()) : name;
    globals.putIfAbsent(free, value);
    variables.putIfAbsent(free, variable);
  }

  Map<String, LiveValue> globals(Predicate<Variable> wanted) {
    Map<String, LiveValue> values = new LinkedHashMap<>();
    globals.forEach((name, value) -> {
      if (wanted.test(Objects.requireNonNull(variables.get(name)))) {
        values.put(name, value.get());
      }
    });
    return values;
  }

  private Optional<LiveValue> findGlobal(String name) {
    Supplier<LiveValue> global = globals.get(name);
    if (global != null) {
      return Optional.of(global.get());
    }
    Variable block = variables.get(name);
    Integer id =
        block != null ? Integer.valueOf(block.id()) : ids.getOrDefault(name, ids.get("%" + name));
    return id != null && (block != null || name.startsWith("%") || module.isConstant(id))
        ? Optional.of(storage.of(id))
        : Optional.empty();
  }

  /** The lane's calls, innermost first. Once it has finished, the place where it did. */
  List<CallFrame> stack() {
    int lane = storage.lane();
    List<CallFrame> frames = new ArrayList<>();
    for (Activation call : timeline.machine().calls()) {
      Instruction at =
          frames.isEmpty() && !timeline.cursor().isActive()
              ? call.waitingAt(lane)
              : call.instruction();
      // A caller that the compiler made up, as around a Shadertoy, is none of the user's.
      if (at != null && call.isCalledBy(lane) && (frames.isEmpty() || !isMadeUp(call.function()))) {
        addFrames(call.function(), at, frames);
      }
    }
    if (frames.isEmpty()) {
      EntryPoint entry = timeline.machine().program().entry();
      Instruction last =
          Objects.requireNonNullElse(
              timeline.cursor().latestStop(), entry.function().blocks().get(0).terminator());
      addFrames(
          entry.functions().stream()
              .filter(function -> function.instructions().contains(last))
              .findFirst()
              .orElseThrow(),
          last,
          frames);
    }
    return frames;
  }

  private boolean isMadeUp(ShaderFunction function) {
    return function.instructions().stream().noneMatch(in -> info.site(in).isStop());
  }

  private void addFrames(ShaderFunction function, Instruction at, List<CallFrame> frames) {
    for (Site site = info.siteToShow(at); site != null; site = site.inlinedAt()) {
      frames.add(
          new CallFrame(
              info.functionName(function, site),
              site.line(),
              at,
              locals(function, at, site),
              this::findGlobal));
    }
  }

  private Map<String, Supplier<LiveValue>> locals(
      ShaderFunction function, Instruction at, Site site) {
    Map<String, Supplier<LiveValue>> locals = new LinkedHashMap<>();
    Scope scope = site.scope();
    if (scope == null || !info.describesLocals()) {
      namedLocals
          .computeIfAbsent(function, _ -> new NamedLocals(module, function))
          .at(at, disassembler)
          .forEach((name, id) -> locals.put(name, () -> storage.of(id)));
      return locals;
    }
    for (Scope.Local local : scope.locals()) {
      if (local.line() < site.line().line()
          || (local.line() == site.line().line() && timeline.cursor().find(local).isPresent())) {
        locals.put(
            local.name(),
            () -> timeline.cursor().find(local).orElseGet(() -> new Absent(local.type())));
      }
    }
    return locals;
  }

  /** The values that an instruction uses, by their names in the disassembly. */
  Map<String, LiveValue> operands(Instruction in) {
    Map<String, LiveValue> operands = new LinkedHashMap<>();
    in.forEachId(id -> {
      if (ids.containsKey("%" + id) && !module.isConstant(id)) {
        operands.put(disassembler.name(id), storage.of(id));
      }
    });
    return operands;
  }
}
