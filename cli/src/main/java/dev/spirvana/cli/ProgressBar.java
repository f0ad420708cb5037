package dev.spirvana.cli;

import java.io.PrintWriter;

/** One line that shows how many frames are done, if somebody is there to see it. */
record ProgressBar(PrintWriter out, int total, boolean visible) implements AutoCloseable {
  private static final int WIDTH = 30;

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
