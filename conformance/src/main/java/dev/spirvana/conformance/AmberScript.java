package dev.spirvana.conformance;

import dev.spirvana.conformance.internal.parse.ScriptReader;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.ParsedScript;
import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.source.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * An AmberScript or, without a first line of {@code #!amber}, a VkScript. Threads may share it.
 *
 * <pre>{@code
 * AmberScript.load(Path.of("blur.amber")).run(Options.DEFAULTS.device());
 * }</pre>
 *
 * <p>A script that is wrong gives an {@link InvalidInputException}, and one that needs what
 * Spirvana lacks an {@link UnsupportedFeatureException}. Both name the file and the line.
 */
public final class AmberScript {
  private final ParsedScript script;

  private AmberScript(ParsedScript script) {
    this.script = script;
  }

  /** Reads a script, and the files that it names, which are beside it. */
  public static AmberScript load(Path file) {
    return new AmberScript(ScriptReader.read(file));
  }

  /** Reads a script's text as if it were in a file, which need not exist. */
  public static AmberScript parse(String text, Path file) {
    return new AmberScript(ScriptReader.read(new Source(file.toString(), text), file));
  }

  /** The lines of the commands that run shaders, in order. */
  public List<Integer> runLines() {
    return script.commands().stream()
        .flatMap(command ->
            command instanceof Command.Repeat repeat ? repeat.body().stream() : Stream.of(command))
        .filter(Command.Run.class::isInstance)
        .map(Command::line)
        .toList();
  }

  /**
   * Runs every command.
   *
   * @throws UnmetExpectationException at the first expectation that does not hold
   */
  public ScriptRun run(Device device) {
    return start(device, RunOptions.DEFAULTS).finish();
  }

  /** Compiles the shaders, and stops before the first command. */
  public ScriptRun start(Device device, RunOptions options) {
    return new ScriptRun(script, device, options);
  }
}
