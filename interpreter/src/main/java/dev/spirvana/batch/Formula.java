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
  /** The most tuples of one {@link #run}. */
  public static final int LANES = 256;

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

  /** Where an argument goes for {@link #run}, with a word for each lane. */
  public int[] argument(int number) {
    return frame.lanes(number);
  }

  /** Maps the first lanes of the arguments to those of the results, and allocates nothing. */
  public void run(int lanes) {
    frame.confine(0, lanes);
    routine.run(frame);
  }

  /** A result of the last {@link #run}, with a word for each lane. */
  public int[] result(int number) {
    return frame.lanes(routine.operand(results.get(number)));
  }

  /** Maps consecutive tuples of arguments to consecutive tuples of results. */
  public int[] apply(int[] arguments) {
    int count = arguments.length / arity;
    int[] out = new int[Math.multiplyExact(count, results.size())];
    for (int first = 0; first < count; first += LANES) {
      int lanes = Math.min(LANES, count - first);
      for (int i = 0; i < arity; i++) {
        int[] input = argument(i);
        for (int lane = 0; lane < lanes; lane++) {
          input[lane] = arguments[(first + lane) * arity + i];
        }
      }
      run(lanes);
      for (int i = 0; i < results.size(); i++) {
        int[] result = result(i);
        for (int lane = 0; lane < lanes; lane++) {
          out[(first + lane) * results.size() + i] = result[lane];
        }
      }
    }
    return out;
  }
}
