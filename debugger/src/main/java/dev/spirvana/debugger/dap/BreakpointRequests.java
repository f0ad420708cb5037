package dev.spirvana.debugger.dap;

import static dev.spirvana.debugger.dap.Protocol.orBlank;
import static dev.spirvana.debugger.dap.Protocol.orZero;

import dev.spirvana.debugger.Hazard;
import dev.spirvana.debugger.dap.BreakpointGroups.Request;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.DataBreakpoint;
import org.eclipse.lsp4j.debug.FunctionBreakpoint;
import org.eclipse.lsp4j.debug.InstructionBreakpoint;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.SourceBreakpoint;

/** What each of the protocol's kinds of breakpoint asks of the debugger. */
final class BreakpointRequests {
  private BreakpointRequests() {}

  /** The name of the group that holds a source's breakpoints. */
  static String group(Source source) {
    return "source "
        + (orZero(source.getSourceReference()) > 0
            ? source.getSourceReference()
            : Objects.requireNonNullElse(source.getPath(), orBlank(source.getName())));
  }

  static Request line(Source source, SourceBreakpoint wanted, int firstLine) {
    return (debugger, views) ->
        debugger
            .breakpoints()
            .atLine(
                views.file(source),
                wanted.getLine() + 1 - firstLine,
                orBlank(wanted.getCondition()));
  }

  static Request function(FunctionBreakpoint wanted) {
    return (debugger, views) ->
        debugger.breakpoints().atFunction(wanted.getName(), orBlank(wanted.getCondition()));
  }

  static Request instruction(InstructionBreakpoint wanted) {
    return (debugger, views) ->
        debugger
            .breakpoints()
            .atInstruction(
                Integer.decode(wanted.getInstructionReference()) + orZero(wanted.getOffset()),
                orBlank(wanted.getCondition()));
  }

  static Request data(DataBreakpoint wanted) {
    return (debugger, views) -> debugger.breakpoints().watch(wanted.getDataId(), views.frame(null));
  }

  /** None for a filter that the adapter does not offer. */
  static Stream<Request> hazards(String filter) {
    return Arrays.stream(Hazard.values())
        .filter(hazard -> hazard.toString().equals(filter))
        .map(hazard -> (debugger, views) -> debugger.breakpoints().catching(hazard));
  }
}
