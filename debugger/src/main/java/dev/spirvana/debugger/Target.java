package dev.spirvana.debugger;

import dev.spirvana.At;
import dev.spirvana.Capture;
import dev.spirvana.Mesh;
import dev.spirvana.Options;
import dev.spirvana.Picture;
import dev.spirvana.Pipeline;
import dev.spirvana.Shader;
import dev.spirvana.conformance.AmberScript;
import dev.spirvana.conformance.RunOptions;
import dev.spirvana.conformance.ScriptRun;
import dev.spirvana.conformance.UnmetExpectationException;
import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.raster.Probe;

/**
 * A job, and the invocation in it to look at. The job may be run several times, so it should not
 * write to a buffer or image that it shares with its caller.
 */
public final class Target {
  /** Any work that can be done again from its start. */
  @FunctionalInterface
  public interface Job {
    /** Runs the draws or the dispatch to look into on the device, and gives draws the probe. */
    void run(Device device, Probe probe);
  }

  private final Job job;
  private final Choice choice;
  private final int loneLane;

  private Target(Job job, Choice choice, int loneLane) {
    this.job = job;
    this.choice = choice;
    this.loneLane = loneLane;
  }

  /** An invocation of the caller's own draws or dispatch. */
  public static Target of(Job job, Choice choice) {
    return new Target(job, choice, -1);
  }

  /** The invocation of {@link Shader#run(At)}, in any stage. */
  public static Target of(Shader shader, At at) {
    return new Target(
        (device, probe) -> shader.on(device).run(at),
        new Choice(Choice.kindOf(shader.stage()), at.x(), at.y(), at.z(), 0, -1),
        shader.lane(at));
  }

  /** The invocation that a capture names. */
  public static Target of(Capture capture) {
    At at = capture.at();
    return switch (capture.job()) {
      case RUN -> of(capture.shader(), at);
      case RENDER ->
          rendered(capture.shader(), at.width(), at.height(), Choice.pixel(at.x(), at.y()));
      case DISPATCH ->
          of(
              (device, probe) ->
                  capture.shader().on(device).dispatch(at.width(), at.height(), at.depth()),
              Choice.invocation(at.x(), at.y(), at.z()));
    };
  }

  /** A pixel of {@link Shader#render(int, int)}. */
  public static Target rendered(Shader shader, int width, int height, Choice pixel) {
    return of(
        (device, probe) -> shader.on(device).render(Picture.blank(width, height), probe),
        pixel.of(0));
  }

  /** A pixel or vertex of {@link Pipeline#draw(Mesh, int, int)}. */
  public static Target drawn(Pipeline pipeline, Mesh mesh, int width, int height, Choice choice) {
    return of(
        (device, probe) -> pipeline.on(device).draw(mesh, Picture.blank(width, height), probe),
        choice);
  }

  /**
   * An invocation of the first time that a script's {@code RUN} runs. Expectations before it that
   * fail do not stop the script.
   *
   * @param line one of the script's {@link AmberScript#runLines}
   */
  public static Target scripted(AmberScript script, int line, Options options, Choice choice) {
    if (!script.runLines().contains(line)) {
      throw new InvalidInputException(
          "no RUN starts on line " + line + "; the script has them on lines " + script.runLines());
    }
    RunOptions quiet = RunOptions.DEFAULTS.withLimits(options.limits()).withMessages(message -> {});
    return of(
        (device, probe) ->
            runUntil(script.start(options.device(), quiet), line).step(device, probe),
        choice);
  }

  private static ScriptRun runUntil(ScriptRun run, int line) {
    while (true) {
      try {
        return run.runUntil(line);
      } catch (UnmetExpectationException unmet) {
        // The script has moved past the expectation.
      }
    }
  }

  public Choice choice() {
    return choice;
  }

  Job job() {
    return job;
  }

  /** The chosen lane of a job that is one batch; -1 for other jobs. */
  int loneLane() {
    return loneLane;
  }
}
