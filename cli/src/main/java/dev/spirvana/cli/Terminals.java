package dev.spirvana.cli;

import java.io.Console;
import java.util.Optional;

/** Tells a person at a terminal from a pipe or a file. */
final class Terminals {
  private Terminals() {}

  static boolean isAttached() {
    return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
  }
}
