package dev.spirvana.debugger;

import dev.spirvana.check.Origin;
import dev.spirvana.check.Origins;
import dev.spirvana.check.Shadow;
import dev.spirvana.check.UndefinedOrigins;
import dev.spirvana.debugger.internal.replay.Timeline;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/** The kinds of result that {@link Breakpoints#catching} can stop at. */
public enum Hazard {
  NAN("A new NaN"),
  INFINITY("A new infinity"),
  /**
   * An operation whose result the specification leaves open, a read out of bounds, or a fault of
   * checked execution.
   */
  UNDEFINED("An undefined operation");

  private final String label;

  Hazard(String label) {
    this.label = label;
  }

  /** For a menu. */
  public String label() {
    return label;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  Breakpoint.Trigger trigger(Timeline timeline) {
    return switch (this) {
      case NAN -> new NewFloat(timeline, Double::isNaN);
      case INFINITY -> new NewFloat(timeline, Double::isInfinite);
      case UNDEFINED -> new UndefinedOperation(timeline);
    };
  }

  /** A variable of the invocation only hands on what an earlier instruction made. */
  private record NewFloat(Timeline timeline, DoublePredicate suspect)
      implements Breakpoint.Trigger {
    @Override
    public @Nullable String after(@Nullable Instruction ran) {
      ShaderModule module = timeline.machine().program().entry().module();
      if (ran == null
          || ran.op() == Op.FunctionCall
          || !Operations.isNumeric(module, ran.result())
          || !holds(ran.result())) {
        return null;
      }
      boolean handedOn =
          ran.op() == Op.Load
              ? module.typeOf(ran.operand(0)) instanceof Type.Pointer pointer
                  && (pointer.storage() == StorageClass.Function
                      || pointer.storage() == StorageClass.Private)
              : ran.op() == Op.Phi
                  || Operations.operands(module, ran).stream().anyMatch(this::holds);
      return handedOn
          ? null
          : Operations.describe(timeline, ran)
              + " gives "
              + timeline.storage().of(ran.result()).text();
    }

    private boolean holds(int id) {
      return timeline
          .storage()
          .of(id)
          .leaves()
          .anyMatch(leaf ->
              leaf.type() instanceof Type.Scalar
                  && leaf.scalar() instanceof Number number
                  && suspect.test(number.doubleValue()));
    }
  }

  /** Listens to a shadow for where undefined values arise, and lets it follow none. */
  private static final class UndefinedOperation implements Breakpoint.Trigger, Origins {
    private final Timeline timeline;
    private final Origins wording;
    private final CheckedFaults faults;
    private final List<Machine.Observer> observers;
    private @Nullable Origin latest;

    UndefinedOperation(Timeline timeline) {
      this.timeline = timeline;
      this.faults = CheckedFaults.survey(timeline);
      this.wording = new UndefinedOrigins(timeline.machine());
      this.observers =
          List.of(new Shadow(timeline.machine(), this, (sink, in, lane, origin) -> {}));
    }

    @Override
    public String caveat() {
      return faults.caveat();
    }

    @Override
    public List<Machine.Observer> observers() {
      return observers;
    }

    @Override
    public @Nullable Origin undefined(Instruction in, int lane, String reason) {
      latest = lane == timeline.storage().lane() ? wording.undefined(in, lane, reason) : latest;
      return null;
    }

    @Override
    public @Nullable Origin outOfBounds(Instruction in, int lane) {
      latest = lane == timeline.storage().lane() ? wording.outOfBounds(in, lane) : latest;
      return null;
    }

    @Override
    public void reset() {
      latest = null;
    }

    @Override
    public @Nullable String after(@Nullable Instruction ran) {
      Origin found = latest;
      latest = null;
      return found == null ? faults.justMet() : found.describe();
    }
  }
}
