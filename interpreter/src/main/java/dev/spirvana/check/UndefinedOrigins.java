package dev.spirvana.check;

import dev.spirvana.interpreter.Machine;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.StorageClass;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The values that the specification leaves undefined. None arises in a helper lane. */
public final class UndefinedOrigins implements Origins {
  /** What a variable holds before it is written. */
  private record Uninitialised(Variable variable) implements Origin {
    @Override
    public String describe() {
      return variable.describe() + ", which has not been written";
    }
  }

  /** The result of an instruction. */
  public record Computed(Instruction instruction, Supplier<String> text) implements Origin {
    @Override
    public String describe() {
      return text.get();
    }
  }

  private final Machine machine;
  private final EntryPoint entry;
  private final Evidence evidence;

  public UndefinedOrigins(Machine machine) {
    this.machine = machine;
    this.entry = machine.program().entry();
    this.evidence = new Evidence(machine);
  }

  @Override
  public @Nullable Origin uninitialised(Variable variable) {
    return variable.storage() == StorageClass.Output && mayStayUnwritten(variable)
        ? null
        : new Uninitialised(variable);
  }

  /** The next stage may not read it, or it may be there for an attachment that is not drawn to. */
  private boolean mayStayUnwritten(Variable output) {
    return entry.stage() != Stage.FRAGMENT
        || !entry.uses(output)
        || output.type() instanceof Type.Array;
  }

  @Override
  public @Nullable Origin undefined(Instruction in, int lane, String reason) {
    if (machine.isHelper(lane)) {
      return null;
    }
    Supplier<String> operands = evidence.operands(in, lane);
    return new Computed(
        in,
        () ->
            reason
                + " at "
                + entry.module().place(in)
                + (operands.get().isEmpty() ? "" : " (operands: " + operands.get() + ")"));
  }

  @Override
  public @Nullable Origin outOfBounds(Instruction in, int lane) {
    if (machine.isHelper(lane)) {
      return null;
    }
    String target = evidence.target(in, lane, false) + evidence.bound(in, lane, false);
    return new Computed(
        in, () -> "an out-of-bounds read of " + target + ", at " + entry.module().place(in));
  }
}
