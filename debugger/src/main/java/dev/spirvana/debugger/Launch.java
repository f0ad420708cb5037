package dev.spirvana.debugger;

import dev.spirvana.At;
import dev.spirvana.Capture;
import dev.spirvana.Options;
import dev.spirvana.Shader;
import dev.spirvana.conformance.AmberScript;
import dev.spirvana.conformance.ScriptFiles;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.Stage;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a user has asked to debug, on the command line or from an editor.
 *
 * @param program a shader, an AmberScript or VkScript, or a capture
 * @param inputs sets the values of a shader
 * @param choice null for a capture's own invocation, or else the first
 * @param extents a picture's width and height, or the number of workgroups along each axis; empty
 *     for one invocation alone
 * @param line of a script's {@code RUN}; 0 for the last
 */
public record Launch(
    Path program,
    Options options,
    UnaryOperator<Shader> inputs,
    @Nullable Choice choice,
    List<Integer> extents,
    int line) {
  /** Loads the program. */
  public Target target() {
    if (ScriptFiles.isScript(program)) {
      AmberScript script = AmberScript.load(program);
      List<Integer> runs = script.runLines();
      if (runs.isEmpty()) {
        throw new InvalidInputException(program + " runs no shader");
      }
      return Target.scripted(
          script,
          line > 0 ? line : runs.getLast(),
          options,
          choice != null ? choice : Choice.pixel(0, 0));
    } else if (Capture.isCapture(program)) {
      Capture saved = Capture.read(program, options);
      At at = saved.at();
      return Target.of(capture(saved.shader(), saved.job(), at, choice));
    }
    Shader shader = Shader.load(program, options);
    if (extents.isEmpty()) {
      return Target.of(capture(shader, Capture.Job.RUN, At.FIRST, choice));
    }
    boolean dispatched = extents.size() > 2;
    At whole = new At(0, 0, 0, extents.get(0), extents.get(1), dispatched ? extents.get(2) : 0);
    return Target.of(
        capture(shader, dispatched ? Capture.Job.DISPATCH : Capture.Job.RENDER, whole, choice));
  }

  private Capture capture(Shader shader, Capture.Job job, At at, @Nullable Choice chosen) {
    if (chosen == null) {
      return new Capture(inputs.apply(shader), job, at);
    }
    // A compute shader that fills an image has pixels of a kind.
    boolean fits =
        chosen.kind() == Choice.kindOf(shader.stage())
            || (chosen.kind() == Choice.Kind.PIXEL && shader.stage() == Stage.COMPUTE);
    if (!fits) {
      throw new InvalidInputException(
          shader.name() + " is a " + shader.stage().label() + " shader, which has no " + chosen);
    }
    return new Capture(
        inputs.apply(shader),
        job,
        new At(chosen.x(), chosen.y(), chosen.z(), at.width(), at.height(), at.depth()));
  }
}
