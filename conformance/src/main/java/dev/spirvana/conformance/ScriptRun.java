package dev.spirvana.conformance;

import dev.spirvana.conformance.internal.run.Session;
import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.ParsedScript;
import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.raster.Probe;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Image;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One run of a script, with its own buffers. It is for one thread at a time. */
public final class ScriptRun {
  private final ParsedScript script;
  private final Device device;
  private final Session session;
  private final List<Command.Repeat> blocks;
  private int block;
  private int round;
  private int position;

  ScriptRun(ParsedScript script, Device device, RunOptions options) {
    this.script = script;
    this.device = device;
    this.session = new Session(script, device, options.limits(), options.messages());
    this.blocks =
        script.commands().stream()
            .map(command -> asRepeat(command, options.repeat()))
            .filter(repeat -> !repeat.body().isEmpty())
            .toList();
  }

  private static Command.Repeat asRepeat(Command command, int timedCount) {
    if (command instanceof Command.Repeat repeat) {
      return timedCount > 0 && repeat.isTimed()
          ? new Command.Repeat(repeat.line(), timedCount, repeat.body())
          : repeat;
    }
    return new Command.Repeat(command.line(), 1, List.of(command));
  }

  /** Whether every command has run. */
  public boolean isDone() {
    return block == blocks.size();
  }

  private Command next() {
    if (isDone()) {
      throw new InvalidInputException(script.file() + ": the script has no more commands");
    }
    return blocks.get(block).body().get(position);
  }

  /** Runs the next command on a device of its own, such as a debugger's. */
  public void step(Device on) {
    step(on, null);
  }

  /** Like {@link #step(Device)}, while a probe watches the command if it draws. */
  public void step(Device on, @Nullable Probe probe) {
    Command command = next();
    Command.Repeat current = blocks.get(block);
    if (++position == current.body().size()) {
      position = 0;
      if (++round == current.count()) {
        round = 0;
        block++;
      }
    }
    session.execute(command, on, probe);
  }

  /**
   * Runs commands until the next is the one that starts on a line: see {@link
   * AmberScript#runLines}.
   */
  public ScriptRun runUntil(int line) {
    while (!isDone() && next().line() != line) {
      step(device);
    }
    if (isDone()) {
      throw new InvalidInputException(
          script.place(line) + ": no command that is still to run starts on this line");
    }
    return this;
  }

  /**
   * Runs the remaining commands.
   *
   * @throws UnmetExpectationException at the first expectation that does not hold
   */
  public ScriptRun finish() {
    while (!isDone()) {
      step(device);
    }
    session.checkPipelines();
    return this;
  }

  /** The times of the timed runs so far, if there were any. */
  public Optional<Timing> timing() {
    return session.timing();
  }

  /** The names of the script's buffers and images. */
  public Set<String> names() {
    return script.buffers().keySet();
  }

  /** The present bytes of a buffer or an image, which are not to be changed. */
  public Buffer buffer(String name) {
    return session.buffer(spec(name));
  }

  /** The present texels of a buffer or an image, which are not to be changed. */
  public Image image(String name) {
    return session.image(spec(name));
  }

  private BufferSpec spec(String name) {
    BufferSpec spec = script.buffers().get(name);
    if (spec == null) {
      throw new InvalidInputException(
          script.file() + " has no buffer '" + name + "', only " + new TreeSet<>(names()));
    }
    return spec;
  }
}
