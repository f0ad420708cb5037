package dev.spirvana.conformance;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Limits;
import java.util.function.Consumer;

/**
 * How to run a script. Start from {@link #DEFAULTS}.
 *
 * @param repeat replaces the count of each {@code REPEAT} that holds a timed run; 0 leaves it
 * @param messages gets the lines of {@code debugPrintf}, from any thread
 */
public record RunOptions(int repeat, Limits limits, Consumer<String> messages) {
  /** Repeats as the script says, and prints messages on standard error. */
  public static final RunOptions DEFAULTS =
      new RunOptions(0, Limits.DEFAULT, line -> System.err.println(line));

  public RunOptions {
    if (repeat < 0) {
      throw new InvalidInputException("cannot repeat " + repeat + " times");
    }
  }

  public RunOptions withRepeat(int count) {
    return new RunOptions(count, limits, messages);
  }

  public RunOptions withLimits(Limits bounds) {
    return new RunOptions(repeat, bounds, messages);
  }

  public RunOptions withMessages(Consumer<String> receiver) {
    return new RunOptions(repeat, limits, receiver);
  }
}
