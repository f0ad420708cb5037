package dev.spirvana.debugger;

import dev.spirvana.check.Checker;
import dev.spirvana.check.Fault;
import dev.spirvana.check.UndefinedOrigins;
import dev.spirvana.debugger.internal.replay.Timeline;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.interpreter.Action;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.spirv.Instruction;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When checked execution faults in each lane. A {@link Checker} must see a run from its start,
 * while a debugger jumps about, so one run is checked beforehand.
 */
final class CheckedFaults implements Machine.Observer {
  /** Keeps an endless loop from holding up the debugger, which cannot be paused meanwhile. */
  private static final int MAX_INSTRUCTIONS = 500_000;

  private record Moment(int lane, long time) {}

  private final Timeline timeline;
  private final Map<Moment, String> messages = new HashMap<>();

  /** By lane, the time of its latest instruction. */
  private final long[] latest;

  private boolean cutShort;

  /** Leaves the timeline where it was. */
  static CheckedFaults survey(Timeline timeline) {
    CheckedFaults faults = new CheckedFaults(timeline);
    long now = timeline.time();
    try {
      timeline.survey(MAX_INSTRUCTIONS, faults, new Checker(timeline.machine(), faults::add));
      faults.cutShort = !timeline.hasEnded();
    } catch (ShaderFaultException fault) {
      // Any other fault ends the run, and the debugger reports it on getting there.
      if (fault.kind() == ShaderFaultException.Kind.CANCELLED) {
        throw fault;
      }
    }
    timeline.seek(now);
    return faults;
  }

  private CheckedFaults(Timeline timeline) {
    this.timeline = timeline;
    this.latest = new long[timeline.machine().frame().batch().capacity()];
  }

  @Override
  public void computed(@Nullable Instruction in, Action action) {
    if (in != null) {
      BitSet active = timeline.machine().activeLanes();
      for (int lane = active.nextSetBit(0); lane >= 0; lane = active.nextSetBit(lane + 1)) {
        latest[lane] = timeline.time();
      }
    }
  }

  /** Outputs are checked once the lane has ended, so their faults go to its last instruction. */
  private void add(Fault fault) {
    // The value of an undefined operation is caught where it arises.
    if (!(fault.origin() instanceof UndefinedOrigins.Computed)) {
      messages.put(new Moment(fault.lane(), latest[fault.lane()]), fault.message());
    }
  }

  /** What the user should know if the run was too long to check; otherwise empty. */
  String caveat() {
    return cutShort
        ? " (faults of checked execution only in the first " + MAX_INSTRUCTIONS + " instructions)"
        : "";
  }

  /** The followed lane's fault in the instruction that has just run, if any. */
  @Nullable String justMet() {
    return messages.get(new Moment(timeline.storage().lane(), timeline.time() - 1));
  }
}
