package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.ParsedScript;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.WholeFiles;
import dev.spirvana.source.Source;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads a script in whichever language its first line says. */
public final class ScriptReader {
  private static final int MAX_LENGTH = Integer.getInteger("spirvana.limit.scriptLength", 16 << 20);
  private static final Pattern AMBER = Pattern.compile("\\s*+#!amber");

  private ScriptReader() {}

  /** Reads a UTF-8 file. */
  public static ParsedScript read(Path file) {
    return read(WholeFiles.readText(file), file);
  }

  /**
   * Reads a script's text.
   *
   * @param location the files that the script names are beside this path
   */
  public static ParsedScript read(Source script, Path location) {
    if (script.text().length() > MAX_LENGTH) {
      throw new InvalidInputException(
          script.name()
              + " is past the limit of "
              + MAX_LENGTH
              + " characters; -Dspirvana.limit.scriptLength raises it");
    }
    Tokens tokens = new Tokens(script.text());
    Supplier<ParsedScript> finish;
    try {
      if (AMBER.matcher(script.text()).lookingAt()) {
        AmberParser parser = new AmberParser(script.name(), tokens, new DataFiles(location));
        parser.read();
        finish = parser::finish;
      } else {
        VkScriptParser parser = new VkScriptParser(script.name(), tokens);
        parser.read();
        finish = parser::finish;
      }
    } catch (InvalidInputException e) {
      throw e.at(script.name() + ":" + tokens.line());
    }
    return finish.get();
  }
}
