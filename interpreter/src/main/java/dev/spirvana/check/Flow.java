package dev.spirvana.check;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Routine;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How suspicion passes from the inputs of one action's nodes to their results. */
final class Flow {
  private final Frame frame;
  private final Routine routine;
  private final @Nullable Taint[] taints;

  Flow(Machine machine, Plan plan) {
    this.frame = machine.frame();
    this.routine = plan.action.routine();
    this.taints = new Taint[plan.nodeBound()];
  }

  @Nullable Taint of(Node node) {
    return taints[node.id()];
  }

  void set(Node node, @Nullable Taint taint) {
    taints[node.id()] = taint;
  }

  /** Suspect where any of the inputs from {@code from} to before {@code to} is. */
  @Nullable Taint ofInputs(Node node, int from, int to) {
    Taint taint = null;
    for (int i = from; i < to; i++) {
      taint = Taint.either(taint, of(node.input(i)));
    }
    return taint;
  }

  /** What a node that is no access inherits: only what can affect its result. */
  @Nullable Taint through(Node node) {
    Taint any = ofInputs(node, 0, node.inputCount());
    if (any == null) {
      return null;
    } else if (node.is(Prim.SELECT)) {
      return Taint.generate(any.lanes(), lane -> selected(node, lane));
    } else if (node.is(Prim.AND) || node.is(Prim.IMUL) || node.is(Prim.OR)) {
      int absorbing = node.is(Prim.OR) ? -1 : 0;
      return Taint.generate(
          any.lanes(),
          lane ->
              isSurely(node.input(0), lane, absorbing) || isSurely(node.input(1), lane, absorbing)
                  ? null
                  : Taint.at(any, lane));
    } else if (node.is(Basic.QUAD) || node.is(Basic.SHUFFLE) || node.is(Basic.BALLOT)) {
      // Inactive lanes count here: a reduction passes partial sums through them.
      BitSet all = new BitSet();
      all.set(frame.from(), frame.to());
      return Taint.generate(all, lane -> fromOtherLanes(node, lane));
    }
    return any;
  }

  private @Nullable Origin selected(Node select, int lane) {
    Node chosen = select.input(bits(select.input(0), lane) != 0 ? 1 : 2);
    Origin condition = origin(select.input(0), lane);
    int result = bits(select, lane);
    boolean alike =
        isSurely(select.input(1), lane, result) && isSurely(select.input(2), lane, result);
    return condition == null || alike ? origin(chosen, lane) : condition;
  }

  private @Nullable Origin fromOtherLanes(Node node, int lane) {
    Node value = node.input(0);
    int subgroup = lane & -Batch.SUBGROUP;
    if (node.is(Basic.QUAD)) {
      return origin(value, (lane & ~3) | ((node.immediate() >> (2 * (lane & 3))) & 3));
    } else if (node.is(Basic.SHUFFLE)) {
      Origin source = origin(node.input(1), lane);
      return source != null
          ? source
          : origin(value, subgroup | (bits(node.input(1), lane) & (Batch.SUBGROUP - 1)));
    }
    int voter = Objects.requireNonNull(of(value)).lanes().nextSetBit(subgroup);
    return voter < 0 || voter >= subgroup + Batch.SUBGROUP ? null : origin(value, voter);
  }

  private boolean isSurely(Node node, int lane, int bits) {
    return bits(node, lane) == bits && origin(node, lane) == null;
  }

  private @Nullable Origin origin(Node node, int lane) {
    return Taint.at(of(node), lane);
  }

  private int bits(Node node, int lane) {
    return frame.get(routine.operand(node), lane);
  }
}
