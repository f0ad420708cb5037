package dev.spirvana.junit;

import dev.spirvana.Capture;
import dev.spirvana.Picture;
import java.nio.file.Path;

/** Opens the files that a failure's message names. */
final class Reports {
  private Reports() {}

  static Picture picture(Throwable failure, String role) {
    return Picture.read(file(failure, role + ": "));
  }

  static Capture capture(Throwable failure) {
    return Capture.read(file(failure, "to debug: spirvana debug "));
  }

  private static Path file(Throwable failure, String label) {
    String line =
        failure
            .getMessage()
            .lines()
            .map(String::strip)
            .filter(text -> text.startsWith(label))
            .findFirst()
            .orElseThrow(() -> new AssertionError("no " + label, failure));
    return Path.of(line.substring(label.length()).replaceAll("^'|'$", ""));
  }
}
