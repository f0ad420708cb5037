package dev.spirvana.internal.io;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Random;

/** Reads and writes files in one piece, with messages for users. */
public final class WholeFiles {
  /** The size of the largest file that is read. */
  public static final int MAX_BYTES = Integer.getInteger("spirvana.limit.fileBytes", 256 << 20);

  private WholeFiles() {}

  public static byte[] read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) > MAX_BYTES) {
        throw tooLarge(file.toString());
      }
      return read(file.toString(), in);
    } catch (IOException e) {
      throw new InvalidInputException("cannot read " + file + ": " + reason(e), e);
    }
  }

  /** Reads the rest of a stream, and leaves it open. */
  public static byte[] read(String name, InputStream in) throws IOException {
    byte[] bytes;
    try {
      bytes = in.readNBytes(MAX_BYTES);
    } catch (OutOfMemoryError e) {
      throw Heap.tooSmallFor(name);
    }
    if (in.read() >= 0) {
      throw tooLarge(name);
    }
    return bytes;
  }

  /** Reads UTF-8 text, with no byte-order mark and with Unix line ends. */
  public static Source readText(Path file) {
    return Source.decode(file.toString(), read(file));
  }

  private static InvalidInputException tooLarge(String name) {
    return new InvalidInputException(
        name
            + " is past the limit of "
            + MAX_BYTES
            + " bytes; -Dspirvana.limit.fileBytes raises it");
  }

  /** Writes a file whole or not at all, making the directories above it. */
  public static void write(Path file, byte[] bytes) {
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        Files.write(file, bytes); // A pipe or a device must not be replaced.
        return;
      }
      Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
      Path directory = Objects.requireNonNull(target.getParent());
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
      Path partial = directory.resolve(".spirvana-" + Long.toHexString(new Random().nextLong()));
      try {
        Files.write(partial, bytes, StandardOpenOption.CREATE_NEW);
        Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw new InvalidInputException("cannot write " + file + ": " + reason(e), e);
    }
  }

  private static String reason(IOException e) {
    return switch (e) {
      case NoSuchFileException _ -> "no such file";
      case FileAlreadyExistsException inTheWay ->
          inTheWay.getFile() + " is a file, not a directory";
      case FileSystemException failure when failure.getReason() != null -> failure.getReason();
      case AccessDeniedException _ -> "permission denied";
      default -> String.valueOf(e.getMessage());
    };
  }
}
