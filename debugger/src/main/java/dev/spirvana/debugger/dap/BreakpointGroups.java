package dev.spirvana.debugger.dap;

import dev.spirvana.debugger.Breakpoint;
import dev.spirvana.debugger.Debugger;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.SourceLine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The client's breakpoints. It sets each group whole, and may do so before there is a debugger, in
 * which case they wait.
 */
final class BreakpointGroups {
  /** Sets one breakpoint, or throws {@link InvalidInputException}. */
  interface Request {
    Breakpoint set(Debugger debugger, Views views);
  }

  /** A breakpoint as the client knows it. */
  private static final class Entry {
    final org.eclipse.lsp4j.debug.Breakpoint shown = new org.eclipse.lsp4j.debug.Breakpoint();
    final Request request;
    @Nullable Breakpoint set;

    Entry(int id, Request request) {
      this.request = request;
      shown.setId(id);
      shown.setMessage("the shader has not been launched yet");
    }
  }

  private final Map<String, List<Entry>> groups = new LinkedHashMap<>();
  private @Nullable Debugger debugger;
  private @Nullable Views views;
  private int lastId;

  /** Sets the breakpoints that have waited, and gives what became of them. */
  List<org.eclipse.lsp4j.debug.Breakpoint> attach(Debugger launched, Views launchedViews) {
    debugger = launched;
    views = launchedViews;
    return entries().map(this::set).toList();
  }

  private Stream<Entry> entries() {
    return groups.values().stream().flatMap(List::stream);
  }

  org.eclipse.lsp4j.debug.Breakpoint[] replace(String group, Stream<Request> requests) {
    List<Entry> entries = requests.map(request -> new Entry(++lastId, request)).toList();
    for (Entry old : Objects.requireNonNullElse(groups.put(group, entries), List.<Entry>of())) {
      if (debugger != null && old.set != null) {
        debugger.breakpoints().remove(old.set);
      }
    }
    return entries.stream().map(this::set).toArray(org.eclipse.lsp4j.debug.Breakpoint[]::new);
  }

  private org.eclipse.lsp4j.debug.Breakpoint set(Entry entry) {
    if (debugger != null && views != null) {
      try {
        entry.set = entry.request.set(debugger, views);
        entry.shown.setVerified(true);
        entry.shown.setMessage(null);
        Optional<SourceLine> line = entry.set.line();
        if (line.isPresent()) {
          entry.shown.setLine(views.line(line.get()));
          entry.shown.setSource(views.source(line.get().file()));
        }
      } catch (InvalidInputException e) {
        entry.shown.setMessage(e.getMessage());
      }
    }
    return entry.shown;
  }

  /** The client's numbers for a breakpoint. */
  Integer[] ids(Breakpoint hit) {
    return entries()
        .filter(entry -> hit.equals(entry.set))
        .map(entry -> entry.shown.getId())
        .toArray(Integer[]::new);
  }
}
