package dev.spirvana.cli;

import java.io.Console;
import java.util.Optional;

/** Tells a person at a terminal from a pipe or a file. */
final class Terminals {
  private Terminals() {}

  /** From Java 22 on there may be a console without a terminal, and a method that tells. */
  static boolean isAttached() {
    Optional<Console> console = Optional.ofNullable(System.console());
    try {
      return console.isPresent()
          && Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console.get()));
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }
}
