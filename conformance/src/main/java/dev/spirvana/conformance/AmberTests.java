package dev.spirvana.conformance;

import dev.spirvana.Options;
import dev.spirvana.device.Device;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;

/**
 * Scripts as JUnit Jupiter tests, which needs JUnit on the class path.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; scripts() {
 *   return AmberTests.in(Path.of("src/test/amber"));
 * }
 * </pre>
 */
public final class AmberTests {
  private AmberTests() {}

  /** A test for each script below a directory, on the default engine. */
  public static Stream<DynamicTest> in(Path directory) {
    return in(directory, Options.DEFAULTS.device(), KnownFailures.NONE);
  }

  /**
   * A test for each script below a directory. A script that is skipped, or that fails as listed,
   * aborts its test. An entry of the list that names no script adds a test that fails.
   */
  public static Stream<DynamicTest> in(Path directory, Device device, KnownFailures known) {
    List<Path> scripts = ScriptFiles.under(directory);
    Stream<DynamicTest> stale =
        known.missingFrom(scripts).stream()
            .map(entry ->
                DynamicTest.dynamicTest(
                    entry,
                    () ->
                        Assertions.fail(
                            "the known failure " + entry + " is no script in " + directory)));
    return Stream.concat(
        scripts.stream().map(script -> test(directory, script, device, known)), stale);
  }

  private static DynamicTest test(Path directory, Path script, Device device, KnownFailures known) {
    String name =
        script.equals(directory) ? script.toString() : directory.relativize(script).toString();
    return DynamicTest.dynamicTest(
        name,
        script.toUri(),
        () -> {
          Outcome outcome =
              known.judge(script, Outcome.of(script, device, RunOptions.DEFAULTS, run -> {}));
          Assumptions.assumeFalse(outcome.status() == Outcome.Status.SKIPPED, outcome.message());
          if (outcome.status() != Outcome.Status.PASSED) {
            Assertions.fail(outcome.message());
          }
        });
  }
}
