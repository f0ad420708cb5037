package dev.spirvana.cli;

import java.io.Console;
import java.io.PrintWriter;
import java.util.Optional;

/** One line that shows how many frames are done, if somebody is there to see it. */
record ProgressBar(PrintWriter out, int total, boolean visible) implements AutoCloseable {
  private static final int WIDTH = 30;

  /** From Java 22 on there may be a console without a terminal, and a method that tells. */
  static boolean isTerminal() {
    Optional<Console> console = Optional.ofNullable(System.console());
    try {
      return console.isPresent()
          && Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console.get()));
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }

  void show(int done) {
    if (visible) {
      int filled = (int) ((long) WIDTH * done / total);
      out.print(
          "\r["
              + "#".repeat(filled)
              + "-".repeat(WIDTH - filled)
              + "] "
              + done
              + "/"
              + total
              + " frames");
      out.flush();
    }
  }

  @Override
  public void close() {
    if (visible) {
      out.println();
    }
  }
}
