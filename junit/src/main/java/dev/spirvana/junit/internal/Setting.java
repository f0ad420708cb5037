package dev.spirvana.junit.internal;

import dev.spirvana.error.InvalidInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What a build can set, as a system property or else as an environment variable. */
public enum Setting {
  CHECKS("spirvana.checks", "SPIRVANA_CHECKS"),
  UPDATE_GOLDENS("spirvana.updateGoldens", "SPIRVANA_UPDATE_GOLDENS"),
  GOLDENS("spirvana.goldens", "SPIRVANA_GOLDENS"),
  REPORTS("spirvana.reports", "SPIRVANA_REPORTS"),
  COVERAGE("spirvana.coverage", "SPIRVANA_COVERAGE");

  private final String property;
  private final String variable;

  Setting(String property, String variable) {
    this.property = property;
    this.variable = variable;
  }

  public Optional<String> text() {
    return Optional.ofNullable(System.getProperty(property, System.getenv(variable)));
  }

  /** A property without a value, as in {@code -Dspirvana.checks}, is true. */
  public boolean isOn(boolean otherwise) {
    String text = text().orElse(String.valueOf(otherwise));
    if (!text.matches("(?i)true|false|")) {
      throw new InvalidInputException(
          property + " (or " + variable + ") must be true or false, not '" + text + "'");
    }
    return text.isEmpty()
        ? System.getProperty(property) != null || otherwise
        : Boolean.parseBoolean(text);
  }

  /** The directory for coverage, and for the pictures and captures of failures. */
  public static Path reports() {
    return Path.of(
        REPORTS
            .text()
            .orElse(Files.exists(Path.of("pom.xml")) ? "target/spirvana" : "build/spirvana"));
  }
}
