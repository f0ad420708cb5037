package dev.spirvana.debugger;

import dev.spirvana.interpreter.Machine;
import dev.spirvana.model.SourceLine;
import dev.spirvana.spirv.Instruction;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that stops the debugger: a place, a change of a value, or a kind of result. */
public final class Breakpoint {
  /** What a breakpoint looks for. */
  public enum Kind {
    LINE,
    FUNCTION,
    INSTRUCTION,
    /** Stops after a value has changed or, going backwards, before it does. */
    WATCH,
    /** Stops before an instruction that makes a NaN or an infinity, or is undefined. */
    CATCH
  }

  /** Looks at a run, which may jump about; each method gives what it saw, or null. */
  interface Trigger {
    /** What it may miss, to follow the breakpoint's description. */
    default String caveat() {
      return "";
    }

    /** The run has jumped to another time. */
    default void reset() {}

    /** The lane is about to run an instruction. */
    default @Nullable String before(Instruction next) {
      return null;
    }

    /** The batch has run an instruction, which is null unless the lane took part. */
    default @Nullable String after(@Nullable Instruction ran) {
      return null;
    }

    /** What must see the machine's work for {@link #after} to tell. */
    default List<Machine.Observer> observers() {
      return List.of();
    }
  }

  private final int id;
  private final Kind kind;
  private final String description;
  private final @Nullable SourceLine line;
  private final Trigger trigger;

  Breakpoint(int id, Kind kind, String description, @Nullable SourceLine line, Trigger trigger) {
    this.id = id;
    this.kind = kind;
    this.description = description;
    this.line = line;
    this.trigger = trigger;
  }

  /** Counts from 1 in each debugger. */
  public int id() {
    return id;
  }

  public Kind kind() {
    return kind;
  }

  /** The line that it ended up on, if it is at a place. */
  public Optional<SourceLine> line() {
    return Optional.ofNullable(line);
  }

  Trigger trigger() {
    return trigger;
  }

  /** Its kind and number, such as {@code Watchpoint 2}. */
  public String name() {
    return (kind == Kind.WATCH ? "Watchpoint " : kind == Kind.CATCH ? "Catchpoint " : "Breakpoint ")
        + id;
  }

  @Override
  public String toString() {
    return name() + ": " + description;
  }
}
