package dev.spirvana.debugger;

import dev.spirvana.debugger.value.Expression;
import dev.spirvana.debugger.value.LiveValue;
import dev.spirvana.model.SourceLine;
import dev.spirvana.spirv.Instruction;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One call on the stack, inlined or not. Its values are read when asked for. */
public final class CallFrame {
  private final String function;
  private final SourceLine line;
  private final Instruction instruction;
  private final Map<String, Supplier<LiveValue>> locals;
  private final Expression.Names outside;

  CallFrame(
      String function,
      SourceLine line,
      Instruction instruction,
      Map<String, Supplier<LiveValue>> locals,
      Expression.Names outside) {
    this.function = function;
    this.line = line;
    this.instruction = instruction;
    this.locals = locals;
    this.outside = outside;
  }

  public String function() {
    return function;
  }

  /** In the source or, if the module has no lines, in the disassembly. */
  public SourceLine line() {
    return line;
  }

  /** The instruction that runs next or, in a caller, the call. */
  public Instruction instruction() {
    return instruction;
  }

  /** The parameters and local variables in scope, in the order of their declarations. */
  public Map<String, LiveValue> locals() {
    Map<String, LiveValue> values = new LinkedHashMap<>();
    locals.forEach((name, value) -> values.put(name, value.get()));
    return values;
  }

  /** The value of an {@link Expression} in this frame. */
  public LiveValue evaluate(String expression) {
    return Expression.parse(expression).evaluate(this::find);
  }

  Optional<LiveValue> find(String name) {
    Supplier<LiveValue> local = locals.get(name);
    return local != null ? Optional.of(local.get()) : outside.find(name);
  }

  @Override
  public String toString() {
    return function + " at " + line;
  }
}
