package dev.spirvana.batch;

import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Node;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Lets the host apply an expression to arrays, so that it need not define the same thing again. Not
 * thread-safe.
 */
public final class Formula {
  private static final int LANES = 256;

  private final Frame frame = new Frame(new Batch(LANES));
  private final Routine routine;
  private final List<Node> results;
  private final int arity;

  /** A function from {@code arity} words to any number of words. */
  public Formula(int arity, Function<List<Int>, List<Int>> definition) {
    Builder builder = new Builder();
    this.arity = arity;
    this.results =
        definition.apply(IntStream.range(0, arity).mapToObj(builder::input).toList()).stream()
            .map(Int::node)
            .toList();
    this.routine = new Routines(frame, Frame.FIRST_FREE).compile(builder.nodes(), results);
  }

  /** Maps consecutive tuples of arguments to consecutive tuples of results. */
  public int[] apply(int[] arguments) {
    int count = arguments.length / arity;
    int[] out = new int[Math.multiplyExact(count, results.size())];
    for (int first = 0; first < count; first += LANES) {
      int lanes = Math.min(LANES, count - first);
      for (int i = 0; i < arity; i++) {
        int[] input = frame.lanes(i);
        for (int lane = 0; lane < lanes; lane++) {
          input[lane] = arguments[(first + lane) * arity + i];
        }
      }
      frame.confine(0, lanes);
      routine.run(frame);
      for (int i = 0; i < results.size(); i++) {
        int[] result = frame.lanes(routine.operand(results.get(i)));
        for (int lane = 0; lane < lanes; lane++) {
          out[(first + lane) * results.size() + i] = result[lane];
        }
      }
    }
    return out;
  }
}
