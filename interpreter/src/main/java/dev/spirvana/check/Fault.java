package dev.spirvana.check;

import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.program.Harness;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.Instruction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Undefined behaviour in one invocation.
 *
 * @param instruction where it happened; null for an output that was never written
 * @param invocation a pixel's x and y, a global id, or a vertex and its instance; see {@link
 *     Harness#identity}
 * @param lane the invocation's place in its batch
 * @param origin where an undefined value comes from; null for the other kinds
 * @param message the place, the cause and the invocation
 */
public record Fault(
    Kind kind,
    Stage stage,
    @Nullable Instruction instruction,
    List<Integer> invocation,
    int lane,
    @Nullable Origin origin,
    String message) {
  /** What was done. */
  public enum Kind {
    OUT_OF_BOUNDS_WRITE,
    DIVERGENT_BARRIER,
    DATA_RACE,
    /** An undefined value reached a {@link Sink}. */
    UNDEFINED_VALUE
  }

  public ShaderFaultException toException() {
    return new ShaderFaultException(ShaderFaultException.Kind.UNDEFINED_BEHAVIOUR, message);
  }
}
