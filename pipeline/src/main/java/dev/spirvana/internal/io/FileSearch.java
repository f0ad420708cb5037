package dev.spirvana.internal.io;

import dev.spirvana.error.InvalidInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the files that an argument such as {@code FILE_OR_DIR} stands for. */
public final class FileSearch {
  private FileSearch() {}

  /**
   * The file itself, or the wanted files below a directory, in order.
   *
   * @param kind what is wanted, for the message if there is none
   */
  public static List<Path> under(Path place, Predicate<Path> wanted, String kind) {
    if (!Files.exists(place)) {
      throw new InvalidInputException("cannot read " + place + ": no such file or directory");
    } else if (!Files.isDirectory(place)) {
      return List.of(place);
    }
    try (Stream<Path> all = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> found = all.filter(Files::isRegularFile).filter(wanted).sorted().toList();
      if (found.isEmpty()) {
        throw new InvalidInputException(place + " holds no " + kind);
      }
      return found;
    } catch (IOException | UncheckedIOException e) {
      throw new InvalidInputException("cannot list " + place + ": " + e.getMessage(), e);
    }
  }
}
