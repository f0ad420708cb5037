package dev.spirvana.debugger;

import org.jspecify.annotations.Nullable;

/**
 * Why the debugger has stopped moving.
 *
 * @param description for people; empty after a plain step
 * @param breakpoint the one that was hit
 */
public record Stop(Reason reason, String description, @Nullable Breakpoint breakpoint) {
  static final Stop STEP = new Stop(Reason.STEP, "", null);
  static final Stop START = new Stop(Reason.START, "At the start of the invocation", null);
  static final Stop PAUSE = new Stop(Reason.PAUSE, "Paused", null);

  /** The kinds of stop. */
  public enum Reason {
    STEP,
    BREAKPOINT,
    /** There is nothing further back. */
    START,
    /** The invocation has finished; its values can still be read, and its steps gone back over. */
    END,
    /** The shader cannot go on, as at the limit of loop iterations. */
    FAULT,
    PAUSE
  }
}
