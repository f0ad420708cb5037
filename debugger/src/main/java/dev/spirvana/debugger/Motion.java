package dev.spirvana.debugger;

import dev.spirvana.debugger.internal.replay.Cursor;

/** How far the debugger moves, forwards or backwards, unless a breakpoint comes first. */
public enum Motion {
  /** One instruction of the lane. */
  INSTRUCTION,
  /** To the start of a line, in whichever function. */
  INTO,
  /** To the start of a line of this function or of a caller. */
  OVER,
  /** To the caller: just after the call or, backwards, just before it. */
  OUT,
  /** To the end, or the start. */
  CONTINUE;

  /** Whether a motion that set out at a depth of calls may end where the cursor is. */
  boolean endsAt(Cursor cursor, int depth) {
    return switch (this) {
      case INSTRUCTION -> cursor.isActive();
      case INTO -> cursor.startsLine();
      case OVER -> cursor.startsLine() && cursor.depth() <= depth;
      case OUT -> cursor.isActive() && cursor.depth() < depth;
      case CONTINUE -> false;
    };
  }
}
