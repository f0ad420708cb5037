package dev.spirvana.glsl;

import dev.spirvana.error.InvalidInputException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns shaderc's log into a message about the user's files. */
final class Diagnostics {
  private static final int MAX_ERRORS = 10;
  private static final String TOO_DEEP = "statements or conditionals nest too deeply. Flatten them";
  private static final Pattern CONSEQUENCE =
      Pattern.compile(
          "compilation terminated|\\d+ (compilation )?errors?( generated)?\\.|missing #endif.*include");

  private Diagnostics() {}

  static InvalidInputException failure(String log, SourceFiles files) {
    String errors =
        log.lines()
            .filter(line -> !line.isBlank() && !CONSEQUENCE.matcher(line).find())
            .map(line -> files.restore(line).strip())
            .map(line ->
                line.replace(" error: ", " ").replace(" '' :  ", " ").replace("' : ", "': "))
            .map(line -> line.replaceAll("'#include': | for header name: .*", ""))
            .map(line -> line.replace("memory exhausted", TOO_DEEP))
            .distinct()
            .limit(MAX_ERRORS)
            .collect(Collectors.joining("\n"));
    return new InvalidInputException(errors.isEmpty() ? files.restore(log).strip() : errors);
  }
}
