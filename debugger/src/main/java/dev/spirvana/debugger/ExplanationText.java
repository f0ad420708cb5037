package dev.spirvana.debugger;

import dev.spirvana.model.SourceLine;
import dev.spirvana.raster.Probe;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words an {@link Explanation}. */
final class ExplanationText {
  private final StringJoiner out = new StringJoiner("\n");

  private ExplanationText() {}

  static String of(Explanation explanation) {
    ExplanationText text = new ExplanationText();
    text.out.add(headline(explanation));
    explanation.history().forEach(text::add);
    long missed = explanation.missed().values().stream().mapToLong(Long::longValue).sum();
    if (missed > 0) {
      StringJoiner elsewhere = new StringJoiner(", ", " (", ")").setEmptyValue("");
      explanation
          .missed()
          .forEach((outcome, count) -> {
            if (outcome != Probe.Outcome.NOT_COVERED) {
              elsewhere.add(count + " of them " + outcome.name().toLowerCase(Locale.ROOT));
            }
          });
      text.out.add(
          "  not covered by "
              + missed
              + (explanation.history().isEmpty() ? "" : " other")
              + (missed == 1 ? " primitive" : " primitives")
              + elsewhere);
    }
    return text.out.toString();
  }

  private static String headline(Explanation explanation) {
    Probe.Contents result = explanation.result();
    if (result == null) {
      return explanation.choice() + ":";
    }
    boolean written =
        explanation.history().stream()
            .anyMatch(
                entry -> entry.event() != null && entry.event().outcome() == Probe.Outcome.WRITTEN);
    return explanation.choice()
        + (written ? " is " : " is not drawn, and stays ")
        + contents(result);
  }

  private void add(Explanation.Entry entry) {
    Probe.Event event = entry.event();
    Explanation.Run run = entry.run();
    SourceLine discardedAt = run == null ? null : run.discardedAt();
    if (event != null) {
      out.add(
          "  primitive " + event.primitive() + ": " + fate(event, entry.blended(), discardedAt));
    } else if (discardedAt != null) {
      out.add("  discarded at " + discardedAt);
    }
    if (run == null) {
      return;
    }
    String indent = event == null ? "  " : "    ";
    if (discardedAt != null) {
      out.add(indent + "  " + discardedAt.line() + " | " + run.sources().text(discardedAt).strip());
    } else {
      run.outputs().forEach((name, value) -> out.add(indent + name + " = " + value));
    }
    out.add(indent + "after " + run.instructions() + " instructions");
    if (run.culprit() != null) {
      run.culprit().describe(run.sources()).forEach(line -> out.add(indent + line));
    }
    if (run.fault() != null) {
      out.add(indent + "warning: " + run.fault());
    }
  }

  private static String fate(Probe.Event event, boolean blended, @Nullable SourceLine discardedAt) {
    return switch (event.outcome()) {
      case CLIPPED ->
          "clipped: here it lies outside the depth range or a clip distance, or a position is not finite";
      case CULLED ->
          "culled, for the way that it faces, by a cull distance or by rasterizer discard";
      case NOT_COVERED -> "does not cover the pixel";
      case SCISSORED -> "outside the scissor";
      case STENCIL_FAILED -> "failed the stencil test against a stored " + event.before().stencil();
      case DEPTH_FAILED ->
          "failed the depth test with "
              + event.depth()
              + " against a stored "
              + event.before().depth();
      case DISCARDED ->
          discardedAt != null
              ? "discarded at " + discardedAt
              : "discarded by the sample mask or by alpha to coverage";
      case WRITTEN ->
          blended
              ? "blended with " + contents(event.before()) + " to give " + contents(event.after())
              : "written as " + contents(event.after());
    };
  }

  private static String contents(Probe.Contents contents) {
    StringJoiner parts = new StringJoiner(", ");
    contents
        .colors()
        .values()
        .forEach(color ->
            parts.add(
                color.stream()
                    .map(ExplanationText::number)
                    .collect(Collectors.joining(", ", "(", ")"))));
    if (!Float.isNaN(contents.depth())) {
      parts.add("depth " + contents.depth());
    }
    if (contents.stencil() >= 0) {
      parts.add("stencil " + contents.stencil());
    }
    return parts.toString();
  }

  private static String number(double value) {
    return (float) value == value ? Float.toString((float) value) : Double.toString(value);
  }
}
