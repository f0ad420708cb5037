package dev.spirvana.debugger.dap;

import dev.spirvana.Options;
import dev.spirvana.debugger.Breakpoint;
import dev.spirvana.debugger.Debugger;
import dev.spirvana.debugger.Lane;
import dev.spirvana.debugger.Stop;
import dev.spirvana.error.InvalidInputException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.debug.BreakpointEventArguments;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.OutputEventArguments;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.TerminatedEventArguments;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;

/** A launched shader: moves its debugger, and tells the client what came of that. */
final class Session {
  private static final Map<Breakpoint.Kind, String> HITS =
      Map.of(
          Breakpoint.Kind.FUNCTION, "function breakpoint",
          Breakpoint.Kind.INSTRUCTION, "instruction breakpoint",
          Breakpoint.Kind.WATCH, "data breakpoint",
          Breakpoint.Kind.CATCH, "exception");

  final Debugger debugger;
  final Views views;
  private final IDebugProtocolClient client;
  private final BreakpointGroups breakpoints;
  private final boolean stopsOnEntry;

  /** Threads count from 1, and the first is the chosen invocation. */
  private final List<Lane> threads;

  private String latest = "";

  Session(
      IDebugProtocolClient client,
      LaunchArguments arguments,
      Options options,
      BreakpointGroups breakpoints,
      int firstLine) {
    this.client = client;
    this.breakpoints = breakpoints;
    this.debugger = Debugger.open(arguments.toLaunch(options).target());
    this.views = new Views(debugger, arguments.program(), firstLine);
    this.stopsOnEntry = arguments.stopsOnEntry();
    this.threads =
        debugger.lanes().stream()
            .sorted(Comparator.comparing(lane -> lane.number() != debugger.lane()))
            .toList();
    debugger.onMessage(line -> print("stdout", line));
    for (org.eclipse.lsp4j.debug.Breakpoint waited : breakpoints.attach(debugger, views)) {
      BreakpointEventArguments changed = new BreakpointEventArguments();
      changed.setReason("changed");
      changed.setBreakpoint(waited);
      client.breakpoint(changed);
    }
  }

  org.eclipse.lsp4j.debug.Thread[] threads() {
    return IntStream.range(0, threads.size())
        .mapToObj(i -> {
          org.eclipse.lsp4j.debug.Thread thread = new org.eclipse.lsp4j.debug.Thread();
          thread.setId(i + 1);
          thread.setName(threads.get(i).description());
          return thread;
        })
        .toArray(org.eclipse.lsp4j.debug.Thread[]::new);
  }

  void follow(int thread) {
    if (thread < 1 || thread > threads.size()) {
      throw new InvalidInputException("there is no thread " + thread);
    }
    debugger.follow(threads.get(thread - 1).number());
  }

  /** Why it stopped last. */
  String latest() {
    return latest;
  }

  void begin() {
    follow(1);
    move(stopsOnEntry ? debugger::restart : debugger::run, !stopsOnEntry);
  }

  /** Stepping off the end stops there once, so that the user can still look and go back. */
  void move(Supplier<Stop> motion, boolean leavesAtEnd) {
    boolean hadEnded = debugger.hasEnded();
    views.forget();
    Stop stop = motion.get();
    if (stop.reason() == Stop.Reason.END && (leavesAtEnd || hadEnded)) {
      print("console", stop.description());
      debugger.outputs().forEach((name, value) -> print("stdout", name + " = " + value.text()));
      client.exited(new ExitedEventArguments());
      client.terminated(new TerminatedEventArguments());
    } else {
      stopped(stop);
    }
  }

  private void stopped(Stop stop) {
    StoppedEventArguments event = new StoppedEventArguments();
    Breakpoint hit = stop.breakpoint();
    event.setReason(
        switch (stop.reason()) {
          case STEP, END -> "step";
          case START -> "entry";
          case PAUSE -> "pause";
          case FAULT -> "exception";
          case BREAKPOINT -> HITS.getOrDefault(Objects.requireNonNull(hit).kind(), "breakpoint");
        });
    if (hit != null) {
      event.setHitBreakpointIds(breakpoints.ids(hit));
    }
    latest = stop.description();
    if (!latest.isEmpty()) {
      event.setDescription(latest);
      event.setText(latest);
    }
    event.setThreadId(1 + threads.stream().map(Lane::number).toList().indexOf(debugger.lane()));
    event.setAllThreadsStopped(true);
    client.stopped(event);
  }

  void print(String category, String line) {
    OutputEventArguments event = new OutputEventArguments();
    event.setCategory(category);
    event.setOutput(line + "\n");
    client.output(event);
  }

  /** Ends the session because the shader cannot go on. */
  void fail(String message) {
    print("stderr", message);
    client.terminated(new TerminatedEventArguments());
  }
}
