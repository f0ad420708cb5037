package dev.spirvana.source.internal;

import java.util.ArrayDeque;
import java.util.Deque;

/** Paths that need not be this system's, such as those of resources and in debug information. */
public final class FileNames {
  private FileNames() {}

  /** The last part of a path, whichever system wrote it. */
  public static String base(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }

  /** A path from its root, with forward slashes and without {@code .} or {@code ..}. */
  public static String normalize(String path) {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : path.split("[/\\\\]", -1)) {
      if (part.equals("..")) {
        parts.pollLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.addLast(part);
      }
    }
    return String.join("/", parts);
  }
}
