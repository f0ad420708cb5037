package dev.spirvana.conformance;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.WholeFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The scripts that are known not to pass. The list is checked, so that it cannot go stale: a listed
 * script that passes fails. Each line is the end of a script's path, a colon and the reason; {@code
 * #} starts a line of comment.
 */
public final class KnownFailures {
  public static final KnownFailures NONE = new KnownFailures("", Map.of());

  private final String file;
  private final Map<String, String> reasons;

  private KnownFailures(String file, Map<String, String> reasons) {
    this.file = file;
    this.reasons = reasons;
  }

  public static KnownFailures load(Path file) {
    List<String> lines = WholeFiles.readText(file).text().lines().map(String::strip).toList();
    Map<String, String> reasons = new LinkedHashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      String[] parts = lines.get(i).split(":", 2);
      if (parts.length == 2 && !parts[0].startsWith("#") && !parts[1].isBlank()) {
        reasons.put(parts[0].strip(), parts[1].strip());
      } else if (!lines.get(i).isEmpty() && !parts[0].startsWith("#")) {
        throw new InvalidInputException(
            file
                + ":"
                + (i + 1)
                + ": expected a script's path, a colon and the reason why it fails");
      }
    }
    return new KnownFailures(file.toString(), reasons);
  }

  /**
   * A listed script is skipped, with its reason, unless it passed. Other outcomes stay as they are.
   */
  public Outcome judge(Path script, Outcome outcome) {
    for (Map.Entry<String, String> listed : reasons.entrySet()) {
      if (names(listed.getKey(), script)) {
        return outcome.status() == Outcome.Status.PASSED
            ? new Outcome(Outcome.Status.FAILED, script + ": it passes now; remove it from " + file)
            : new Outcome(Outcome.Status.SKIPPED, script + ": known failure: " + listed.getValue());
      }
    }
    return outcome;
  }

  /** The entries that name none of these scripts. */
  public List<String> missingFrom(List<Path> scripts) {
    return reasons.keySet().stream()
        .filter(entry -> scripts.stream().noneMatch(script -> names(entry, script)))
        .toList();
  }

  private static boolean names(String entry, Path script) {
    return script
        .toAbsolutePath()
        .normalize()
        .toString()
        .replace(File.separatorChar, '/')
        .endsWith("/" + entry);
  }
}
