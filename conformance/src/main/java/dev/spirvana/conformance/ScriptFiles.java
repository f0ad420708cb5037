package dev.spirvana.conformance;

import dev.spirvana.error.InvalidInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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
    if (Files.exists(place) && !Files.isDirectory(place)) {
      return List.of(place);
    }
    try (Stream<Path> all = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> scripts =
          all.filter(file -> EXTENSION.matcher(file.toString()).find() && Files.isRegularFile(file))
              .sorted()
              .toList();
      if (scripts.isEmpty()) {
        throw new InvalidInputException(place + " holds no .amber, .vkscript or .shader_test file");
      }
      return scripts;
    } catch (NoSuchFileException e) {
      throw new InvalidInputException("cannot read " + place + ": no such file or directory", e);
    } catch (IOException | UncheckedIOException e) {
      throw new InvalidInputException("cannot list " + place + ": " + e.getMessage(), e);
    }
  }

  /** A script's file name without its extension. */
  public static String name(Path script) {
    return EXTENSION.matcher(String.valueOf(script.getFileName())).replaceFirst("");
  }
}
