package dev.spirvana.check;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Routine;
import dev.spirvana.batch.Routines;
import dev.spirvana.batch.Runs;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Node;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Sets of lanes, and the values that a harness gives each. */
public final class Lanes {
  private Lanes() {}

  /** The active lanes in which an operand is not zero. The caller must not change the set. */
  static BitSet where(Machine machine, int operand) {
    if (operand == Machine.ACTIVE) {
      return machine.activeLanes();
    }
    Frame frame = machine.frame();
    int[] values = frame.lanes(operand);
    BitSet lanes = new BitSet();
    for (int first = frame.from(), end; first < frame.to(); first = end) {
      end = Runs.end(values, first, frame.to());
      if (values[first] != 0) {
        lanes.set(first, end);
      }
    }
    lanes.and(machine.activeLanes());
    return lanes;
  }

  /**
   * Compiles a harness's expressions over a batch, to run beside its machine.
   *
   * @return their present values in a lane
   */
  public static IntFunction<List<Integer>> evaluator(
      Batch batch, Function<Builder, List<Int>> words) {
    Builder builder = new Builder();
    List<Node> results = words.apply(builder).stream().map(Int::node).toList();
    Frame frame = new Frame(batch);
    Routine routine = new Routines(frame, Frame.FIRST_FREE).compile(builder.nodes(), results);
    return lane -> {
      frame.confine(lane, lane + 1);
      routine.run(frame);
      return results.stream().map(node -> frame.get(routine.operand(node), lane)).toList();
    };
  }
}
