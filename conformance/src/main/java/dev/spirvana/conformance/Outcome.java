package dev.spirvana.conformance;

import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.error.UnsupportedFeatureException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * What became of one script.
 *
 * @param message why it did not pass, starting with the place; empty if it passed
 */
public record Outcome(Status status, String message) {
  /** The verdicts. */
  public enum Status {
    PASSED,
    /** An expectation did not hold, a shader was stopped, or a script that must fail did not. */
    FAILED,
    /** It failed because the script, or a shader in it, is wrong. */
    INVALID,
    /** It needs something that is refused by name. */
    SKIPPED
  }

  /**
   * Loads and runs a script. One with {@code .expect_fail.} in its name passes only by failing.
   *
   * @param afterwards sees the run once it has ended, even at an unmet expectation
   */
  public static Outcome of(
      Path script, Device device, RunOptions options, Consumer<ScriptRun> afterwards) {
    Outcome outcome = attempt(script, device, options, afterwards);
    if (outcome.status == Status.SKIPPED
        || !String.valueOf(script.getFileName())
            .toLowerCase(Locale.ROOT)
            .contains(".expect_fail.")) {
      return outcome;
    }
    return outcome.status == Status.PASSED
        ? new Outcome(
            Status.FAILED,
            script + ": its name says that it must fail, but every expectation holds")
        : new Outcome(Status.PASSED, "");
  }

  private static Outcome attempt(
      Path script, Device device, RunOptions options, Consumer<ScriptRun> afterwards) {
    ScriptRun run = null;
    Outcome outcome = new Outcome(Status.PASSED, "");
    try {
      run = AmberScript.load(script).start(device, options);
      run.finish();
    } catch (UnmetExpectationException e) {
      outcome = new Outcome(Status.FAILED, String.valueOf(e.getMessage()));
    } catch (InvalidInputException e) {
      return new Outcome(
          e instanceof UnsupportedFeatureException ? Status.SKIPPED : Status.INVALID,
          e.getMessage());
    } catch (ShaderFaultException e) {
      if (e.kind() == ShaderFaultException.Kind.CANCELLED) {
        throw e;
      }
      return new Outcome(Status.FAILED, e.getMessage());
    }
    afterwards.accept(Objects.requireNonNull(run));
    return outcome;
  }
}
