package dev.spirvana.cli;

import dev.spirvana.debugger.Debugger;
import dev.spirvana.debugger.console.Console;
import dev.spirvana.error.SpirvanaException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The terminal debugger, which also takes a script on standard input. */
@Command(
    name = "debug",
    description = "Steps through an invocation, forwards and backwards, in the manner of gdb.",
    sortOptions = false)
final class DebugCommand implements Callable<Integer> {
  private static final String PROMPT = "(spirvana) ";

  @Spec private @Nullable CommandSpec spec;
  @Mixin private TargetOptions options = new TargetOptions();

  @Override
  public Integer call() throws IOException {
    PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Debugger debugger = Debugger.open(options.target(err));
    Console console = new Console(debugger, out);
    if (Terminals.isAttached()) {
      converse(debugger, console, err);
      return 0;
    }
    // A script's commands are echoed, so that its output reads as a session.
    BufferedReader script =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    boolean allWell = true;
    for (String line; !console.hasQuit() && (line = script.readLine()) != null; ) {
      String command = line.replace("\uFEFF", "");
      if (!command.isBlank()) {
        out.println(PROMPT + command);
        allWell &= execute(console, command, err);
      }
    }
    return allWell ? 0 : Main.BAD_INPUT;
  }

  private static void converse(Debugger debugger, Console console, PrintWriter err)
      throws IOException {
    try (Terminal terminal = TerminalBuilder.builder().dumb(true).build()) {
      terminal.handle(Terminal.Signal.INT, signal -> debugger.pause());
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .completer((_, line, candidates) ->
                  console
                      .completions(line.words().subList(0, line.wordIndex()))
                      .forEach(word ->
                          candidates.add(
                              new Candidate(
                                  word, word, null, null, null, null, !word.endsWith(":")))))
              .build();
      while (!console.hasQuit()) {
        try {
          execute(console, reader.readLine(PROMPT), err);
        } catch (UserInterruptException e) {
          err.println("Type 'quit' to leave");
        } catch (EndOfFileException e) {
          return;
        }
      }
    }
  }

  private static boolean execute(Console console, String line, PrintWriter err) {
    try {
      console.execute(line);
      return true;
    } catch (SpirvanaException e) {
      err.println(e.getMessage());
      return false;
    }
  }
}
