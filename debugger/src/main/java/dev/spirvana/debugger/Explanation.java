package dev.spirvana.debugger;

import dev.spirvana.debugger.info.Sources;
import dev.spirvana.model.SourceLine;
import dev.spirvana.raster.Probe;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why a pixel is what it is or, for another target, what its invocation gave.
 *
 * @param history the invocations at the pixel, and the primitives over it that have none, in order
 * @param missed how many other primitives had each outcome, away from the pixel
 * @param result what the attachments hold at the end; null without a draw
 */
public record Explanation(
    Choice choice,
    List<Entry> history,
    Map<Probe.Outcome, Long> missed,
    Probe.@Nullable Contents result) {
  /**
   * What became of one primitive, or of an invocation outside any draw.
   *
   * @param event null unless it is a primitive of a draw
   * @param blended whether the draw mixes outputs with what the attachments held
   * @param run null if the shader did not run
   */
  public record Entry(Probe.@Nullable Event event, boolean blended, @Nullable Run run) {}

  /**
   * What one invocation did.
   *
   * @param outputs the text of each value
   * @param fault the first undefined behaviour that mattered, or why it could not finish
   * @param sources the text behind its lines
   */
  public record Run(
      long instructions,
      Map<String, String> outputs,
      @Nullable SourceLine discardedAt,
      @Nullable Culprit culprit,
      @Nullable String fault,
      Sources sources) {}

  /** Runs a target's job, and looks into each invocation that it has at the chosen place. */
  public static Explanation of(Target target) {
    return new Inquiry(target).explain();
  }

  /** The operation behind a NaN or infinity in what was last written. */
  public Optional<Culprit> culprit() {
    Culprit culprit = null;
    for (Entry entry : history) {
      if (entry.run() != null
          && (entry.event() == null || entry.event().outcome() == Probe.Outcome.WRITTEN)) {
        culprit =
            entry.run().culprit() != null || !entry.blended() ? entry.run().culprit() : culprit;
      }
    }
    return Optional.ofNullable(culprit);
  }

  /** All of it, for people. */
  public String text() {
    return ExplanationText.of(this);
  }
}
