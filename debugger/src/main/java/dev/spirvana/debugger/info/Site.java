package dev.spirvana.debugger.info;

import dev.spirvana.model.SourceLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where an instruction stands in the source.
 *
 * @param line a line of the source or, if it has none, of the disassembly
 * @param isStop whether stepping by lines may stop at it
 * @param scope null if the module describes none
 * @param inlinedAt the call that the compiler replaced with this code
 * @param notes what changes about source variables on the way to the instruction
 */
public record Site(
    SourceLine line,
    boolean isStop,
    @Nullable Scope scope,
    @Nullable Site inlinedAt,
    List<Note> notes) {
  /**
   * Says that a variable, or the part that {@code indexes} lead to, is now this id or behind it.
   */
  public record Note(Scope.Local variable, int value, List<Integer> indexes) {}

  /** The number of inlined calls that it lies in. */
  public int depth() {
    return inlinedAt == null ? 0 : 1 + inlinedAt.depth();
  }
}
