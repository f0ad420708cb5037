package dev.spirvana.junit;

import dev.spirvana.Capture;
import dev.spirvana.Picture;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.junit.internal.Setting;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.opentest4j.AssertionFailedError;

/** The message of a failed assertion, and the files that go with it. */
final class Failure {
  /** How often each test has failed in this run, so that no failure overwrites another's files. */
  private static final Map<String, Integer> COUNTS = new ConcurrentHashMap<>();

  private final StringBuilder message;
  private final String stem;

  Failure(String headline) {
    this.message = new StringBuilder(headline);
    String test = Caller.find().path();
    int count = COUNTS.merge(test, 1, Integer::sum);
    this.stem = count == 1 ? test : test + "-" + count;
  }

  Failure add(String line) {
    message.append("\n  ").append(line);
    return this;
  }

  Failure with(String role, Picture picture) {
    return save(role, "." + role + ".png", picture::writePng, Path::toString);
  }

  Failure with(Optional<Capture> capture) {
    return capture
        .map(job -> save("to debug", Capture.EXTENSION, job::write, Capture::command))
        .orElse(this);
  }

  /** A file that cannot be saved must not hide the failure itself. */
  private Failure save(
      String label, String suffix, Consumer<Path> writer, Function<Path, String> text) {
    Path file = Setting.reports().resolve(stem + suffix).toAbsolutePath();
    try {
      writer.accept(file);
      return add(label + ": " + text.apply(file));
    } catch (InvalidInputException e) {
      return add(label + ": not saved: " + e.getMessage());
    }
  }

  AssertionError toError() {
    return new AssertionFailedError(message.toString());
  }
}
