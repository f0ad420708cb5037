package dev.spirvana.debugger;

import dev.spirvana.debugger.info.DebugInfo;
import dev.spirvana.debugger.info.Sources;
import dev.spirvana.debugger.internal.replay.Cursor;
import dev.spirvana.debugger.internal.replay.Held;
import dev.spirvana.debugger.internal.replay.Timeline;
import dev.spirvana.debugger.value.Expression;
import dev.spirvana.debugger.value.LiveValue;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.StorageClass;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One invocation of a job, stopped at an instruction, from which it moves forwards and backwards.
 * Going back restores everything: variables, the other lanes, buffers and images.
 *
 * <pre>{@code
 * Debugger debugger = Debugger.open(Target.of(shader, At.pixel(3, 4)));
 * debugger.breakpoints().atLine("lighting.glsl", 14, "i == 2");
 * debugger.forward(Motion.CONTINUE);
 * Object falloff = debugger.evaluate("lights[i].falloff").scalar();
 * debugger.backward(Motion.OVER);
 * }</pre>
 *
 * <p>It is for one thread at a time, but for {@link #pause}, and holds nothing that needs closing.
 */
public final class Debugger {
  private final Timeline timeline;
  private final Cursor cursor;
  private final DebugInfo info;
  private final Inspector inspector;
  private final Breakpoints breakpoints;
  private volatile boolean pausing;

  /**
   * The time of the instruction that a catchpoint has stopped before; it must not stop there again.
   */
  private long caught = -1;

  Debugger(Held held, DebugInfo info) {
    this.timeline = new Timeline(held, info);
    this.cursor = timeline.cursor();
    this.info = info;
    this.inspector = new Inspector(timeline, info);
    this.breakpoints = new Breakpoints(timeline, info, inspector);
  }

  /** Runs a job up to its chosen invocation, and stops at that invocation's first line. */
  public static Debugger open(Target target) {
    Held held = Holder.hold(target);
    Debugger debugger = new Debugger(held, new DebugInfo(held.program().entry().module()));
    debugger.restart();
    return debugger;
  }

  public Breakpoints breakpoints() {
    return breakpoints;
  }

  /** Sends the lane's lines of {@code debugPrintf} on, each the first time that it is reached. */
  public void onMessage(Consumer<String> receiver) {
    timeline.onMessage(receiver);
  }

  /** Goes back to the first line, past any breakpoints. */
  public Stop restart() {
    timeline.seek(0);
    caught = -1;
    while (!cursor.startsLine() && !timeline.hasEnded()) {
      timeline.advance();
    }
    return timeline.hasEnded() ? end() : Stop.START;
  }

  /** Runs from the first line, where a breakpoint counts too. */
  public Stop run() {
    restart();
    Stop here = breakpointHere();
    return here != null ? here : forward(Motion.CONTINUE);
  }

  /** Moves forwards. */
  public Stop forward(Motion motion) {
    int depth = cursor.depth();
    long from = timeline.time();
    pausing = false;
    breakpoints.reset();
    Stop pending = null;
    try {
      while (!timeline.hasEnded()) {
        Stop seen = advance();
        if (seen != null && isCatch(seen)) {
          if (timeline.time() - 1 != from || caught != from) {
            caught = timeline.time() - 1;
            timeline.seek(caught);
            return seen;
          }
        } else if (pending == null) {
          pending = seen;
        }
        if (cursor.isActive()) {
          Stop stop = pending != null ? pending : breakpointHere();
          if (stop != null || pausing || motion.endsAt(cursor, depth)) {
            return stop != null ? stop : pausing ? Stop.PAUSE : Stop.STEP;
          }
        } else if (pausing) {
          return Stop.PAUSE;
        }
      }
    } catch (ShaderFaultException fault) {
      if (fault.kind() == ShaderFaultException.Kind.CANCELLED) {
        throw fault;
      }
      return new Stop(Stop.Reason.FAULT, fault.getMessage(), null);
    }
    return pending != null ? pending : end();
  }

  /** Moves backwards, looking through the time between each two checkpoints, the latest first. */
  public Stop backward(Motion motion) {
    int depth = cursor.depth();
    long from = timeline.time();
    pausing = false;
    for (long end = from; end > 0; ) {
      timeline.rewind(end - 1);
      long start = timeline.time();
      breakpoints.reset();
      Stop latest = null;
      long when = start;
      for (long time = start; time < end; time++) {
        Stop here = breakpointHere();
        here = here == null && motion.endsAt(cursor, depth) ? Stop.STEP : here;
        Stop seen = advance();
        if (here != null || seen != null) {
          latest = seen != null ? seen : here;
          when = time;
        }
      }
      if (latest != null || pausing) {
        timeline.seek(when);
        caught = latest != null && isCatch(latest) ? when : -1;
        return latest != null ? latest : Stop.PAUSE;
      }
      end = start;
    }
    restart();
    timeline.seek(Math.min(from, timeline.time()));
    return Stop.START;
  }

  private @Nullable Stop advance() {
    Instruction ran = cursor.instruction();
    timeline.advance();
    return breakpoints.test(trigger -> trigger.after(ran));
  }

  private @Nullable Stop breakpointHere() {
    Instruction next = cursor.instruction();
    return next == null ? null : breakpoints.test(trigger -> trigger.before(next));
  }

  private static boolean isCatch(Stop stop) {
    return stop.breakpoint() != null && stop.breakpoint().kind() == Breakpoint.Kind.CATCH;
  }

  private Stop end() {
    String how =
        !timeline.machine().isStarted(lane())
            ? "was not shaded"
            : timeline.storage().isDiscarded() ? "was discarded" : "has finished";
    return new Stop(Stop.Reason.END, "The invocation " + how, null);
  }

  /** Makes a motion that another thread is in stop soon. */
  public void pause() {
    pausing = true;
  }

  /**
   * Finds the NaN or infinity that reaches an output or a resource, and stops before the operation
   * that made it. If there is none, the debugger stays where it is.
   */
  public Optional<Culprit> blame() {
    long now = timeline.time();
    Optional<Culprit> culprit = Blame.find(timeline, inspector);
    timeline.seek(culprit.map(Culprit::time).orElse(now));
    return culprit;
  }

  /** The calls in progress, innermost first. Once the lane has finished, the place where it did. */
  public List<CallFrame> stack() {
    return inspector.stack();
  }

  /** The value of an {@link Expression} in the innermost call. */
  public LiveValue evaluate(String expression) {
    return stack().get(0).evaluate(expression);
  }

  /** The inputs, outputs, resources and other global variables, by name. */
  public Map<String, LiveValue> globals() {
    return inspector.globals(variable -> true);
  }

  /** The outputs, by name. */
  public Map<String, LiveValue> outputs() {
    return inspector.globals(variable -> variable.storage() == StorageClass.Output);
  }

  /** What a frame's instruction uses, by the names of the disassembly. */
  public Map<String, LiveValue> operands(CallFrame frame) {
    return inspector.operands(frame.instruction());
  }

  /** The other invocations that can be {@linkplain #follow followed}, and the present one. */
  public List<Lane> lanes() {
    return Lane.around(timeline);
  }

  /** The number of the followed lane. */
  public int lane() {
    return timeline.storage().lane();
  }

  /** Follows another of the {@link #lanes} from now on. No time passes. */
  public void follow(int lane) {
    if (lane != lane()) {
      if (lanes().stream().noneMatch(other -> other.number() == lane)) {
        throw new InvalidInputException("lane " + lane + " does not run with this invocation");
      }
      timeline.follow(lane);
    }
  }

  /** How many instructions the followed lane has run. */
  public long steps() {
    return cursor.steps();
  }

  public boolean hasEnded() {
    return timeline.hasEnded();
  }

  /** The text of the sources, and the disassembly. */
  public Sources sources() {
    return info.sources();
  }

  Timeline timeline() {
    return timeline;
  }

  DebugInfo info() {
    return info;
  }
}
