package dev.spirvana.conformance;

import dev.spirvana.internal.io.FileSearch;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Finds scripts. */
public final class ScriptFiles {
  private static final Pattern EXTENSION =
      Pattern.compile("\\.(amber|vkscript|shader_test)$", Pattern.CASE_INSENSITIVE);

  private ScriptFiles() {}

  /**
   * The file itself, or the {@code .amber}, {@code .vkscript} and {@code .shader_test} files below
   * a directory, in order.
   */
  public static List<Path> under(Path place) {
    return FileSearch.under(place, ScriptFiles::isScript, ".amber, .vkscript or .shader_test file");
  }

  /** Whether a file is named as a script. */
  public static boolean isScript(Path file) {
    return EXTENSION.matcher(file.toString()).find();
  }

  /** A script's file name without its extension. */
  public static String name(Path script) {
    return EXTENSION.matcher(String.valueOf(script.getFileName())).replaceFirst("");
  }
}
