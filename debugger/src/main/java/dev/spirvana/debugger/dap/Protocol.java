package dev.spirvana.debugger.dap;

import dev.spirvana.debugger.Hazard;
import java.util.Arrays;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.Capabilities;
import org.eclipse.lsp4j.debug.ExceptionBreakpointsFilter;
import org.jspecify.annotations.Nullable;

/** What the adapter offers of the protocol, and defaults for what a request may leave out. */
final class Protocol {
  private Protocol() {}

  static Capabilities capabilities() {
    Capabilities can = new Capabilities();
    can.setSupportsConfigurationDoneRequest(true);
    can.setSupportsConditionalBreakpoints(true);
    can.setSupportsFunctionBreakpoints(true);
    can.setSupportsInstructionBreakpoints(true);
    can.setSupportsDataBreakpoints(true);
    can.setSupportsStepBack(true);
    can.setSupportsSteppingGranularity(true);
    can.setSupportsDisassembleRequest(true);
    can.setSupportsEvaluateForHovers(true);
    can.setSupportsExceptionInfoRequest(true);
    can.setExceptionBreakpointFilters(
        Arrays.stream(Hazard.values())
            .map(hazard -> {
              ExceptionBreakpointsFilter filter = new ExceptionBreakpointsFilter();
              filter.setFilter(hazard.toString());
              filter.setLabel(hazard.label());
              return filter;
            })
            .toArray(ExceptionBreakpointsFilter[]::new));
    return can;
  }

  static <T> Stream<T> each(T @Nullable [] items) {
    return items == null ? Stream.empty() : Arrays.stream(items);
  }

  static String orBlank(@Nullable String text) {
    return text == null ? "" : text;
  }

  static int orZero(@Nullable Integer number) {
    return number == null ? 0 : number;
  }
}
