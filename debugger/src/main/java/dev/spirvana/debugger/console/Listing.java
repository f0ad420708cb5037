package dev.spirvana.debugger.console;

import dev.spirvana.debugger.CallFrame;
import dev.spirvana.debugger.Debugger;
import dev.spirvana.debugger.info.Sources;
import dev.spirvana.debugger.value.LiveValue;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.SourceLine;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints places and source text. */
final class Listing {
  private static final int AROUND = 5;

  private final Debugger debugger;
  private final Sources sources;
  private final PrintWriter out;

  /** Where a plain {@code list} goes on; null for around the present line. */
  private @Nullable SourceLine next;

  Listing(Debugger debugger, PrintWriter out) {
    this.debugger = debugger;
    this.sources = debugger.sources();
    this.out = out;
  }

  /** Prints a frame's line, and lets the next listing start around it. */
  void line(CallFrame frame) {
    next = null;
    String text = sources.text(frame.line());
    out.println(
        frame.line().line()
            + "\t"
            + (text.isEmpty() ? sources.disassembler().line(frame.instruction()) : text));
  }

  /** Prints a frame's instruction, if its line is not that already. */
  void instruction(CallFrame frame) {
    SourceLine own = sources.inDisassembly(frame.instruction());
    if (!own.equals(frame.line())) {
      out.println("=> *" + own.line() + "\t" + sources.text(own));
    }
  }

  /** Lists on from the last listing, or around a frame's line. */
  void more(CallFrame frame) {
    if (next == null) {
      around(frame.line(), frame.line());
    } else {
      print(next, frame.line());
    }
  }

  void around(SourceLine centre, SourceLine present) {
    print(new SourceLine(centre.file(), Math.max(1, centre.line() - AROUND)), present);
  }

  void disassemble(CallFrame frame) {
    SourceLine own = sources.inDisassembly(frame.instruction());
    around(own, own);
  }

  private void print(SourceLine first, SourceLine present) {
    List<String> lines = sources.lines(first.file());
    if (first.line() > lines.size()) {
      throw new InvalidInputException(
          lines.isEmpty()
              ? "the module does not hold the text of " + first.file() + "; try 'disassemble'"
              : first.file() + " has only " + lines.size() + " lines");
    }
    int end = Math.min(lines.size() + 1, first.line() + 2 * AROUND);
    for (int number = first.line(); number < end; number++) {
      out.println(
          (new SourceLine(first.file(), number).equals(present) ? "=> " : "   ")
              + number
              + "\t"
              + lines.get(number - 1));
    }
    next = new SourceLine(first.file(), end);
  }

  void backtrace() {
    List<CallFrame> stack = debugger.stack();
    for (int i = 0; i < stack.size(); i++) {
      out.println("#" + i + "  " + stack.get(i));
    }
  }

  void values(Map<String, LiveValue> values) {
    values.forEach((name, value) -> out.println(name + " = " + value.text()));
  }
}
