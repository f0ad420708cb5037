package dev.spirvana.benchmarks.workload;

import dev.spirvana.conformance.internal.parse.ScriptReader;
import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.ParsedScript;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.WholeFiles;
import dev.spirvana.source.Source;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An AmberScript that makes its data and then repeats timed runs. One round of that {@code REPEAT}
 * is a frame.
 *
 * @param setUp what comes before the first frame
 * @param prelude what starts each frame and is not timed, such as a clear
 * @param timed the runs of one frame
 * @param output the buffer {@code frame}, or else {@code result}
 */
public record Workload(
    ParsedScript script,
    List<Command> setUp,
    List<Command> prelude,
    List<Command.Run> timed,
    BufferSpec output) {
  /** A comment that makes a frame of many runs, which AmberScript itself cannot. */
  private static final Pattern ROUNDS =
      Pattern.compile("(?m)^# rounds per frame: ([1-9]\\d{0,5})\\s*$");

  public static Workload load(Path file) {
    return parse(new String(WholeFiles.read(file), StandardCharsets.UTF_8), file);
  }

  /** Reads a script's text as if it were in a file. */
  public static Workload parse(String text, Path file) {
    ParsedScript script = ScriptReader.read(new Source(file.toString(), text), file);
    BufferSpec output = script.buffers().getOrDefault("frame", script.buffers().get("result"));
    if (output == null) {
      throw new InvalidInputException(
          file + ": a workload leaves its result in a buffer named 'frame' or 'result'");
    }
    Matcher comment = ROUNDS.matcher(text);
    int rounds = comment.find() ? Integer.parseInt(comment.group(1)) : 1;
    List<Command> setUp = new ArrayList<>();
    for (Command command : script.commands()) {
      if (!(command instanceof Command.Repeat repeat)) {
        setUp.add(command);
      } else if (!repeat.isTimed()) {
        setUp.addAll(repeated(repeat.body(), repeat.count()));
      } else {
        List<Command> prelude = repeat.body().stream().takeWhile(step -> !isTimed(step)).toList();
        List<Command.Run> timed =
            repeat.body().stream().skip(prelude.size()).map(step -> asTimed(script, step)).toList();
        return new Workload(script, setUp, prelude, repeated(timed, rounds), output);
      }
    }
    throw new InvalidInputException(file + ": a workload needs a RUN TIMED_EXECUTION in a REPEAT");
  }

  private static boolean isTimed(Command command) {
    return command instanceof Command.Run run && run.timed();
  }

  private static Command.Run asTimed(ParsedScript script, Command command) {
    if (!isTimed(command)) {
      throw new InvalidInputException(
          script.place(command.line())
              + ": move this before the timed runs, which must end their REPEAT");
    }
    return (Command.Run) command;
  }

  private static <T> List<T> repeated(List<T> items, int times) {
    return Collections.nCopies(times, items).stream().flatMap(List::stream).toList();
  }

  /** Makes the timed draws fill a square of so many pixels a side. Dispatches stay as they are. */
  public void resize(int pixels) {
    for (Command.Run run : timed) {
      PipelineSpec pipeline = run.pipeline();
      pipeline.width = pixels;
      pipeline.height = pixels;
      pipeline
          .targets()
          .forEach(target -> target.buffer().setExtent(new BufferSpec.Extent(pixels, pixels, 1)));
    }
  }
}
