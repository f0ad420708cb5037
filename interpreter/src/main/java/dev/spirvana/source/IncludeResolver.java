package dev.spirvana.source;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.internal.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the files that a shader includes. */
@FunctionalInterface
public interface IncludeResolver {
  /**
   * The included file, or nothing if this resolver does not have it.
   *
   * @param path what stands between the quotes or angle brackets
   * @param includer the {@link Source#name} of the file that asks
   */
  Optional<Source> resolve(String path, String includer);

  /** Asks {@code next} for what this resolver does not have. */
  default IncludeResolver or(IncludeResolver next) {
    return (path, includer) -> resolve(path, includer).or(() -> next.resolve(path, includer));
  }

  /** Finds nothing, so that a shader can read no file. */
  static IncludeResolver none() {
    return (path, includer) -> Optional.empty();
  }

  /** Looks beside the including file, then in each of {@code directories}. */
  static IncludeResolver files(Path... directories) {
    List<Path> roots = List.of(directories);
    return (path, includer) -> {
      List<Path> candidates = new ArrayList<>();
      try {
        roots.forEach(root -> candidates.add(root.resolve(path)));
        candidates.add(0, Path.of(includer).resolveSibling(path));
      } catch (InvalidPathException e) {
        // A name that is no path on this system, such as "<test>", has nothing beside it.
      }
      return candidates.stream().filter(Files::isRegularFile).findFirst().map(f -> readFile(f));
    };
  }

  /** Looks beside the including resource, then from the root of the class path. */
  static IncludeResolver classpath(ClassLoader loader) {
    return (path, includer) -> {
      String directory = includer.substring(0, includer.lastIndexOf('/') + 1);
      return readResource(loader, directory + path).or(() -> readResource(loader, path));
    };
  }

  private static Source readFile(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return Source.read(file.normalize().toString(), in);
    } catch (IOException e) {
      throw new InvalidInputException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  private static Optional<Source> readResource(ClassLoader loader, String path) {
    // Class loaders do not resolve ".." inside a jar.
    String name = FileNames.normalize(path);
    try (InputStream in = loader.getResourceAsStream(name)) {
      return in == null ? Optional.empty() : Optional.of(Source.read(name, in));
    } catch (IOException e) {
      throw new InvalidInputException("cannot read " + name + ": " + e.getMessage(), e);
    }
  }
}
