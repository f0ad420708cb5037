package dev.spirvana.glsl;

import dev.spirvana.error.InvalidInputException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The GLSL version that a source declares. A source that declares none is desktop GLSL 110. */
record Version(int number, boolean es) {
  static final Pattern DIRECTIVE =
      Pattern.compile("(?m)^[ \\t]*#[ \\t]*version[ \\t]+(\\d{1,4})[ \\t]*(\\w*).*");
  static final Version UNDECLARED = new Version(110, false);
  static final Version SHADERTOY = new Version(300, true);
  private static final Set<Integer> KNOWN =
      Set.of(100, 110, 120, 130, 140, 150, 300, 310, 320, 330, 400, 410, 420, 430, 440, 450, 460);

  static Optional<Version> declaredIn(String text, String file) {
    Matcher directive = DIRECTIVE.matcher(text);
    if (!directive.find()) {
      return Optional.empty();
    }
    int number = Integer.parseInt(directive.group(1));
    if (!KNOWN.contains(number)) {
      throw new InvalidInputException(
          file + ": there is no GLSL version " + number + ". Use 110 to 460, or ES 100 to 320");
    }
    return Optional.of(new Version(number, number == 100 || (number >= 300 && number <= 320)));
  }

  /** Whether this version is older than the one of its kind that brought some feature. */
  boolean isBefore(int desktop, int embedded) {
    return number < (es ? embedded : desktop);
  }

  String directive() {
    return "#version " + number + (es ? " es" : "");
  }
}
