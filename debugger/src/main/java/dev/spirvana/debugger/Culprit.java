package dev.spirvana.debugger;

import dev.spirvana.debugger.info.Sources;
import dev.spirvana.model.SourceLine;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operation that made a NaN or an infinity which reached an output or a resource.
 *
 * @param victim what it reached, such as {@code output 'color'}
 * @param operation with its operands, such as {@code pow(-2.0, 0.5)}
 * @param result such as {@code NaN}
 * @param reason why the operation is undefined, such as {@code pow of a negative base}; empty if it
 *     is not
 * @param stack the calls in progress, innermost first, each as {@code function at file:line}
 * @param time how many instructions the batch had run before it
 * @param cause for a NaN that was made of an infinity, the operation that made that
 */
public record Culprit(
    String victim,
    String operation,
    String result,
    String reason,
    SourceLine line,
    List<String> stack,
    long time,
    @Nullable Culprit cause) {
  /** A few lines for people, with the text of each source line. */
  public List<String> describe(Sources sources) {
    List<String> lines = new ArrayList<>();
    String lead = result + " in " + victim + " comes from ";
    for (Culprit link = this; link != null; link = link.cause) {
      lines.add(lead + link.operation + (link.reason.isEmpty() ? "" : ": " + link.reason));
      lines.add("    " + link.line.line() + " | " + sources.text(link.line).strip());
      link.stack.forEach(frame -> lines.add("    in " + frame));
      lead = "whose infinity comes from ";
    }
    return lines;
  }
}
