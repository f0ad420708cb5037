package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Region;
import dev.spirvana.batch.Runs;
import dev.spirvana.batch.Step;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Node;
import dev.spirvana.semantics.Words;
import java.util.List;

/**
 * Makes two scattered loads of which the second nearly always reads the word after the first's:
 * neighbouring texels, or fields of a record. All programs share it.
 */
public final class NeighbourKernel {
  private static final int HOT_RUNS = 200;

  private final Pass placing;
  private final Pass loading;

  /** A load's operands. The region and the displacement are scalars. */
  public record Load(int region, int index, int displacement, int result) {
    int place(Frame frame, int lane) {
      return frame.lanes(index)[lane] + frame.get(displacement, lane);
    }
  }

  /** A kernel, and the order in which a step names its operands. */
  private record Pass(KernelSlot slot, List<Node> roles) {
    static Pass of(KernelCompiler compiler, List<Int> inputs, Node... results) {
      KernelSource source = KernelSource.of(inputs.get(0).builder(), List.of(results), 1);
      return new Pass(
          new KernelSlot(compiler, source),
          Words.concat(Words.map(inputs, Int::node), List.of(results)));
    }

    int[] operands(int... byRole) {
      return slot.source().operands().stream()
          .mapToInt(node -> byRole[roles.indexOf(node)])
          .toArray();
    }
  }

  NeighbourKernel(KernelCompiler compiler) {
    this.placing = placing(compiler, new Builder());
    this.loading = loading(compiler, new Builder());
  }

  /** Gives places that are safe to load from, and a word that is not 0 where they are wrong. */
  private static Pass placing(KernelCompiler compiler, Builder builder) {
    List<Int> in =
        List.of(
            builder.parameter(0),
            builder.input(0),
            builder.parameter(1),
            builder.input(1),
            builder.parameter(2));
    Node region = in.get(0).node();
    Int words = builder.word(builder.node(Basic.SIZE, region)).shiftRight(2);
    Int first = in.get(1).plus(in.get(2));
    Int safe = first.min(words.minus(VectorApi.LANES)).max(VectorApi.LANES);
    Int misfits = first.xor(safe).or(first.xor(in.get(3).plus(in.get(4).minus(1))));
    return Pass.of(compiler, in, builder.node(Pairs.PLACE, region, safe.node()), misfits.node());
  }

  private static Pass loading(KernelCompiler compiler, Builder builder) {
    List<Int> in = List.of(builder.parameter(0), builder.input(0));
    Node even = builder.node(Pairs.EVEN, in.get(0).node(), in.get(1).node());
    Node odd = builder.node(Pairs.ODD, in.get(0).node(), in.get(1).node());
    return Pass.of(
        compiler, in, builder.node(Basic.ZIP, 0, even, odd), builder.node(Basic.ZIP, 1, even, odd));
  }

  /**
   * A step for two loads from one region. No result may be the register of an index.
   *
   * @param spare a register that it may overwrite
   * @param fallback makes the same loads
   */
  public Step step(Load first, Load second, int spare, Step fallback) {
    int[] toPlace =
        placing.operands(
            ~first.region,
            first.index,
            ~first.displacement,
            second.index,
            ~second.displacement,
            first.result,
            spare);
    int[] toLoad = loading.operands(~first.region, first.result, first.result, second.result);
    return frame -> {
      boolean suits = suits(frame, first, second);
      Kernel place = suits ? placing.slot.kernelAfter(HOT_RUNS) : null;
      Kernel load = suits ? loading.slot.kernelAfter(HOT_RUNS) : null;
      if (place == null || load == null) {
        fallback.run(frame);
      } else {
        place.run(frame, toPlace, 0);
        load.run(frame, toLoad, 0);
        repair(frame, first, second, frame.lanes(spare));
      }
    };
  }

  /** A guess from two lanes. The fallback copies runs of consecutive indices more quickly. */
  private static boolean suits(Frame frame, Load first, Load second) {
    int from = frame.from();
    int middle = (from + frame.to()) / 2;
    return (second.place(frame, from) == first.place(frame, from) + 1
            || second.place(frame, middle) == first.place(frame, middle) + 1)
        && frame.batch().region(frame.get(first.region, 0)).length() > 2 * VectorApi.LANES
        && !Runs.mayStart(frame.lanes(first.index), from, frame.to(), 1);
  }

  /** Loads the lanes again whose words are no neighbours, or lie too near an end of the region. */
  private static void repair(Frame frame, Load first, Load second, int[] misfits) {
    Region memory = frame.batch().region(frame.get(first.region, 0));
    for (int lane = frame.from(), to = frame.to(); lane < to; ) {
      if (misfits[lane] == 0) {
        lane = Runs.end(misfits, lane, to);
      } else {
        frame.lanes(first.result)[lane] = memory.get(first.place(frame, lane));
        frame.lanes(second.result)[lane] = memory.get(second.place(frame, lane));
        lane++;
      }
    }
  }
}
