package dev.spirvana.debugger;

import dev.spirvana.check.Checker;
import dev.spirvana.check.Fault;
import dev.spirvana.debugger.info.DebugInfo;
import dev.spirvana.debugger.internal.replay.Held;
import dev.spirvana.debugger.internal.replay.Timeline;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.SourceLine;
import dev.spirvana.raster.Blend;
import dev.spirvana.raster.Probe;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers an {@link Explanation} in one run of a job. */
final class Inquiry extends Interception {
  private final Choice choice;
  private final Map<ShaderModule, DebugInfo> infos = new HashMap<>();
  private final List<Explanation.Entry> history = new ArrayList<>();
  private final Map<Probe.Outcome, Long> missed = new EnumMap<>(Probe.Outcome.class);
  private Probe.@Nullable Contents contents;
  private Explanation.@Nullable Run latest;

  Inquiry(dev.spirvana.debugger.Target target) {
    super(target);
    this.choice = target.choice();
  }

  Explanation explain() {
    run();
    if (history.isEmpty() && (!hasDrawn() || choice.kind() == Choice.Kind.VERTEX)) {
      throw new InvalidInputException("the job does not run " + choice);
    }
    return new Explanation(
        choice, List.copyOf(history), Collections.unmodifiableMap(missed), contents);
  }

  @Override
  boolean chosen(Held held, long primitive) {
    Debugger debugger =
        new Debugger(held, infos.computeIfAbsent(held.program().entry().module(), DebugInfo::new));
    latest = examine(debugger);
    if (primitive < 0 || !debugger.hasEnded()) {
      history.add(new Explanation.Entry(null, false, latest));
      throw halt();
    }
    return true;
  }

  /** Leaves the batch at its end, unless it cannot get there. */
  private static Explanation.@Nullable Run examine(Debugger debugger) {
    Timeline timeline = debugger.timeline();
    Machine machine = timeline.machine();
    int lane = debugger.lane();
    List<String> faults = new ArrayList<>();
    List<SourceLine> discards = new ArrayList<>();
    Culprit culprit = null;
    try {
      culprit = debugger.blame().orElse(null);
      boolean blamed = culprit != null;
      timeline.survey(
          new Checker(
              machine,
              fault -> {
                // An undefined value is old news, or a distraction, beside the NaN that was blamed.
                if (fault.lane() == lane
                    && !(blamed && fault.kind() == Fault.Kind.UNDEFINED_VALUE)) {
                  faults.add(fault.message());
                }
              }),
          (in, action) -> {
            if (in != null
                && machine.isActive(lane)
                && (in.op() == Op.Kill
                    || in.op() == Op.TerminateInvocation
                    || in.op() == Op.DemoteToHelperInvocation)) {
              discards.add(debugger.info().site(in).line());
            }
          });
    } catch (ShaderFaultException fault) {
      if (fault.kind() != ShaderFaultException.Kind.STEP_LIMIT) {
        throw fault;
      }
      faults.add(fault.getMessage());
    }
    if (!machine.isStarted(lane) || (machine.isHelper(lane) && discards.isEmpty())) {
      return null;
    }
    Map<String, String> outputs = new LinkedHashMap<>();
    debugger.outputs().forEach((name, value) -> outputs.put(name, value.text()));
    return new Explanation.Run(
        debugger.steps(),
        outputs,
        discards.isEmpty() ? null : discards.get(0),
        culprit,
        faults.isEmpty() ? null : faults.get(0),
        debugger.sources());
  }

  @Override
  public void record(Probe.Event event) {
    contents = event.after();
    if (event.overlaps()) {
      boolean blended =
          state().logicOp() != null
              || state().blends().stream()
                  .anyMatch(blend ->
                      !blend.color().equals(Blend.Equation.REPLACE)
                          || !blend.alpha().equals(Blend.Equation.REPLACE));
      history.add(new Explanation.Entry(event, blended, latest));
    } else {
      missed.merge(event.outcome(), 1L, Long::sum);
    }
    latest = null;
  }
}
