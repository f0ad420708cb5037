package dev.spirvana.debugger;

import dev.spirvana.debugger.info.DebugInfo;
import dev.spirvana.debugger.internal.replay.Cursor;
import dev.spirvana.debugger.internal.replay.Timeline;
import dev.spirvana.internal.io.JsonWriter;
import dev.spirvana.model.SourceLine;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every instruction that an invocation runs, with its result. */
public final class Trace {
  private Trace() {}

  /**
   * One instruction.
   *
   * @param depth the number of calls in progress
   * @param value its result, what a store leaves behind, or null
   */
  public record Step(
      long number, SourceLine line, int depth, String instruction, @Nullable String value) {
    /** One line of text. */
    public String text() {
      return number
          + "\t"
          + line
          + "\t"
          + "  ".repeat(depth - 1)
          + instruction
          + (value == null ? "" : "  -> " + value);
    }

    /** One JSON object, on one line. */
    public String json() {
      Map<String, Object> members = new LinkedHashMap<>();
      members.put("step", number);
      members.put("file", line.file());
      members.put("line", line.line());
      members.put("depth", depth);
      members.put("instruction", instruction);
      if (value != null) {
        members.put("value", value);
      }
      return JsonWriter.oneLine(members);
    }
  }

  /** Prints a line for each step, as text or as the elements of one JSON array. */
  public static void print(Target target, boolean json, PrintWriter out) {
    Debugger debugger = Debugger.open(target);
    out.print(json ? "[" : "");
    run(
        debugger,
        step ->
            out.print(
                json ? (step.number() == 1 ? "\n" : ",\n") + step.json() : step.text() + "\n"));
    out.print(json ? "\n]\n" : "");
  }

  /** Runs a target's invocation from start to end, and hands each step on as it is taken. */
  public static void run(Target target, Consumer<Step> receiver) {
    run(Debugger.open(target), receiver);
  }

  private static void run(Debugger debugger, Consumer<Step> receiver) {
    Timeline timeline = debugger.timeline();
    Cursor cursor = timeline.cursor();
    DebugInfo info = debugger.info();
    timeline.seek(0);
    while (!timeline.hasEnded()) {
      Instruction in = cursor.instruction();
      int depth = cursor.depth();
      timeline.advance();
      if (in != null) {
        int shown =
            in.op() == Op.Store || in.op() == Op.ReturnValue
                ? in.operand(0)
                : in.op() != Op.FunctionCall && Operations.isNumeric(info.module(), in.result())
                    ? in.result()
                    : 0;
        receiver.accept(
            new Step(
                cursor.steps(),
                info.siteToShow(in).line(),
                depth,
                info.sources().disassembler().line(in),
                shown == 0 ? null : timeline.storage().of(shown).text()));
      }
    }
  }
}
