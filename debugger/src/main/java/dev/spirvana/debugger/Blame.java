package dev.spirvana.debugger;

import dev.spirvana.check.Checker;
import dev.spirvana.check.Evidence;
import dev.spirvana.check.Origin;
import dev.spirvana.check.Origins;
import dev.spirvana.check.Shadow;
import dev.spirvana.check.Sink;
import dev.spirvana.debugger.internal.replay.Timeline;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows each NaN and infinity from the operation that made it, for as long as it stays one. */
final class Blame implements Origins {
  /**
   * A result that was not finite, though the operands that it depends on were, or were infinite.
   */
  private record Birth(
      Instruction instruction,
      int lane,
      long time,
      double value,
      String reason,
      @Nullable Birth cause)
      implements Origin {
    @Override
    public String describe() {
      return value + " from " + instruction.place();
    }
  }

  private final Timeline timeline;
  private final ShaderModule module;
  private final Shadow shadow;

  /** By lane, why the present instruction is undefined. */
  private final Map<Integer, String> reasons = new HashMap<>();

  private @Nullable Birth stored;
  private String storedTo = "";

  private Blame(Timeline timeline) {
    this.timeline = timeline;
    this.module = timeline.machine().program().entry().module();
    this.shadow = new Shadow(timeline.machine(), this, this::reached);
  }

  /** Leaves the timeline at any time. A NaN counts before an infinity. */
  static Optional<Culprit> find(Timeline timeline, Inspector inspector) {
    Blame blame = new Blame(timeline);
    timeline.survey(blame.shadow, (in, action) -> blame.reasons.clear());
    Birth worst = blame.stored;
    String victim = blame.storedTo;
    Machine machine = timeline.machine();
    int lane = timeline.storage().lane();
    for (Variable output : machine.program().entry().variables(StorageClass.Output)) {
      for (int word = 0;
          word < output.type().words()
              && machine.variables().isPrivate(output.id())
              && !timeline.storage().isDiscarded();
          word++) {
        if (blame.shadow.ofVariable(output, word, lane) instanceof Birth birth
            && isWorse(birth, worst)) {
          worst = birth;
          victim = "output " + Checker.component(output, word).replaceFirst(",$", "");
        }
      }
    }
    return worst == null ? Optional.empty() : Optional.of(blame.culprit(worst, victim, inspector));
  }

  private static boolean isWorse(Birth birth, @Nullable Birth than) {
    return than == null || (Double.isNaN(birth.value()) && !Double.isNaN(than.value()));
  }

  /** Goes back to the operation for its operands and calls, in the lane that it ran in. */
  private Culprit culprit(Birth birth, String victim, Inspector inspector) {
    Culprit cause = birth.cause() == null ? null : culprit(birth.cause(), victim, inspector);
    int own = timeline.storage().lane();
    timeline.seek(birth.time());
    timeline.follow(birth.lane());
    List<CallFrame> stack = inspector.stack();
    String operation =
        Operations.describe(timeline, birth.instruction())
            + (birth.lane() == own ? "" : " in lane " + birth.lane());
    timeline.follow(own);
    return new Culprit(
        victim,
        operation,
        String.valueOf(birth.value()),
        birth.reason(),
        stack.get(0).line(),
        stack.stream().map(CallFrame::toString).toList(),
        birth.time(),
        cause);
  }

  private void reached(Sink sink, @Nullable Instruction in, int lane, Origin origin) {
    if (sink == Sink.RESOURCE
        && in != null
        && lane == timeline.storage().lane()
        && origin instanceof Birth birth
        && isWorse(birth, stored)) {
      stored = birth;
      storedTo = new Evidence(timeline.machine()).target(in, lane, true);
    }
  }

  @Override
  public @Nullable Origin undefined(Instruction in, int lane, String reason) {
    reasons.putIfAbsent(lane, reason);
    return null;
  }

  @Override
  public boolean revises(Instruction in) {
    Type type = module.type(in.type());
    return type instanceof Type.Scalar
        || type instanceof Type.Vector
        || type instanceof Type.Matrix;
  }

  @Override
  public @Nullable Origin revise(
      Instruction in, int word, int lane, int bits, @Nullable Origin inherited) {
    Type.Scalar type = module.type(in.type()).scalar();
    if (type.kind() != Type.Kind.FLOAT) {
      // An integer may carry a float's bits; a comparison or a conversion leaves none of them.
      return type.kind() == Type.Kind.BOOL || in.op() == Op.ConvertFToS || in.op() == Op.ConvertFToU
          ? null
          : inherited;
    }
    double value = word % type.words() < type.words() - 1 ? 0 : leadingValue(type, bits);
    if (Double.isFinite(value)) {
      return null;
    }
    Birth earlier = inherited instanceof Birth birth ? birth : null;
    if (earlier != null && Double.isNaN(value) && !Double.isNaN(earlier.value())) {
      Birth infinity = earlier;
      return nanAmongOperands(in, lane).orElseGet(() -> birth(in, lane, value, infinity));
    }
    return earlier != null ? earlier : birth(in, lane, value, null);
  }

  private Birth birth(Instruction in, int lane, double value, @Nullable Birth cause) {
    return new Birth(in, lane, timeline.time(), value, reasons.getOrDefault(lane, ""), cause);
  }

  /** The high word of a double is enough to tell the NaNs that arithmetic makes. */
  private static double leadingValue(Type.Scalar type, int bits) {
    return type.width() == 32
        ? Float.intBitsToFloat(bits)
        : ((Number) type.decode(type.width() == 64 ? (long) bits << 32 : bits)).doubleValue();
  }

  private Optional<Birth> nanAmongOperands(Instruction in, int lane) {
    for (int id : Operations.operands(module, in)) {
      for (int word = 0; !module.isConstant(id) && word < module.typeOf(id).words(); word++) {
        if (shadow.ofResult(id, word, lane) instanceof Birth birth && Double.isNaN(birth.value())) {
          return Optional.of(birth);
        }
      }
    }
    return Optional.empty();
  }
}
