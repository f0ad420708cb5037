package dev.spirvana.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;

/** Runs typical brief commands, so that the JVM can record what they load and link. */
final class Rehearsal {
  private Rehearsal() {}

  /** Takes the directory of the shaders. */
  public static void main(String[] args) {
    System.exit(play(Path.of(args[0]), Main.writer(System.err)));
  }

  /** The worst exit status of the commands. */
  static int play(Path directory, PrintWriter err) {
    String source = directory.resolve("busy.frag").toString();
    String inputs = directory.resolve("busy.json").toString();
    String listing = directory.resolve("listing.txt").toString();
    List<String[]> commands =
        List.of(
            new String[] {"run", source, "--inputs", inputs, "--pixel", "0,0"},
            new String[] {"run", listing},
            new String[] {"inspect", source});
    PrintWriter out = new PrintWriter(new StringWriter());
    return commands.stream().mapToInt(args -> Main.execute(out, err, args)).max().orElseThrow();
  }
}
