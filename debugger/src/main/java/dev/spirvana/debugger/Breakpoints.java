package dev.spirvana.debugger;

import dev.spirvana.debugger.info.DebugInfo;
import dev.spirvana.debugger.info.Site;
import dev.spirvana.debugger.info.Sources;
import dev.spirvana.debugger.internal.replay.Timeline;
import dev.spirvana.debugger.value.Expression;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.SourceLine;
import dev.spirvana.spirv.Instruction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A debugger's breakpoints. A condition is an {@link Expression}, or blank for none. A place that
 * does not exist throws {@link InvalidInputException}.
 */
public final class Breakpoints {
  private static final int MAX_WATCHED = 4096;

  private final Timeline timeline;
  private final DebugInfo info;
  private final Inspector inspector;
  private final List<Breakpoint> all = new ArrayList<>();
  private int lastId;

  /** An instruction that the entry point can run. */
  private record Place(ShaderFunction function, Instruction instruction, Site site) {}

  Breakpoints(Timeline timeline, DebugInfo info, Inspector inspector) {
    this.timeline = timeline;
    this.info = info;
    this.inspector = inspector;
  }

  private Stream<Place> places() {
    return timeline.machine().program().entry().functions().stream()
        .flatMap(function ->
            function.blocks().stream()
                .flatMap(block ->
                    Stream.of(block.phis(), block.body(), List.of(block.terminator()))
                        .flatMap(List::stream))
                .map(in -> new Place(function, in, info.site(in))));
  }

  /** The files that have code. */
  public List<String> files() {
    return places()
        .filter(place -> place.site().isStop())
        .map(place -> place.site().line().file())
        .distinct()
        .toList();
  }

  /** Which of the {@link #files} a path ends most like. */
  public String file(String file) {
    return files().stream()
        .filter(name -> Sources.sharedNames(name, file) > 0)
        .max(Comparator.comparingInt(name -> Sources.sharedNames(name, file)))
        .orElseThrow(() ->
            new InvalidInputException(
                "the shader has no code from "
                    + file
                    + ", only from "
                    + String.join(", ", files())));
  }

  /** The names of the functions that have code. */
  public List<String> functions() {
    return places()
        .map(place -> info.functionName(place.function(), place.site()))
        .distinct()
        .toList();
  }

  /** Stops at a line or, if it has no code, at the next that has. The end of a path is enough. */
  public Breakpoint atLine(String file, int line, String condition) {
    String known = file(file);
    SourceLine found =
        places()
            .map(Place::site)
            .filter(site ->
                site.isStop() && site.line().file().equals(known) && site.line().line() >= line)
            .map(Site::line)
            .min(Comparator.comparingInt(SourceLine::line))
            .orElseThrow(
                () -> new InvalidInputException(known + " has no code at or after line " + line));
    return atPlace(
        Breakpoint.Kind.LINE,
        found.toString(),
        found,
        condition,
        next -> timeline.cursor().startsLine() && info.site(next).line().equals(found));
  }

  /** Stops at the first line of each call of a function, in any of its overloads. */
  public Breakpoint atFunction(String name, String condition) {
    List<Place> own =
        places()
            .filter(place ->
                place.site().isStop()
                    && info.functionName(place.function(), place.site()).equals(name))
            .toList();
    if (own.isEmpty()) {
      throw new InvalidInputException(
          "the shader runs no function '" + name + "', only " + String.join(", ", functions()));
    }
    Set<Instruction> instructions =
        own.stream().map(Place::instruction).collect(Collectors.toSet());
    SourceLine first = own.get(0).site().line();
    return atPlace(
        Breakpoint.Kind.FUNCTION,
        name + " at " + first,
        first,
        condition,
        next -> timeline.cursor().startsFunction() && instructions.contains(next));
  }

  /** Stops at the instruction on a line of the disassembly, counted from 1. */
  public Breakpoint atInstruction(int number, String condition) {
    Place place =
        places()
            .filter(any -> any.instruction().index() + 1 == number)
            .findFirst()
            .orElseThrow(() ->
                new InvalidInputException(
                    "line " + number + " of the disassembly is no instruction that runs"));
    return atPlace(
        Breakpoint.Kind.INSTRUCTION,
        info.sources().disassembler().line(place.instruction()),
        place.site().line(),
        condition,
        place.instruction()::equals);
  }

  private Breakpoint atPlace(
      Breakpoint.Kind kind,
      String place,
      SourceLine line,
      String condition,
      Predicate<Instruction> reached) {
    Expression test = Expression.parse(condition.isBlank() ? "true" : condition);
    return add(
        kind,
        condition.isBlank() ? place : place + " if " + condition.strip(),
        line,
        new Breakpoint.Trigger() {
          @Override
          public @Nullable String before(Instruction next) {
            try {
              return reached.test(next) && test.holds(name -> inspector.stack().get(0).find(name))
                  ? ""
                  : null;
            } catch (InvalidInputException e) {
              return "its condition failed: " + e.getMessage();
            }
          }
        });
  }

  /** Stops when a value changes, whichever lane changes it. Its names are those of a frame. */
  public Breakpoint watch(String text, CallFrame frame) {
    Expression expression = Expression.parse(text);
    if (expression.evaluate(frame::find).leaves().limit(MAX_WATCHED + 1L).count() > MAX_WATCHED) {
      throw new InvalidInputException(
          "'" + text + "' has over " + MAX_WATCHED + " numbers; watch a part of it");
    }
    return add(
        Breakpoint.Kind.WATCH, text, null, new Watch(text, () -> expression.evaluate(frame::find)));
  }

  /** Stops at an instruction that gives one of a kind of value, though its operands hold none. */
  public Breakpoint catching(Hazard hazard) {
    Breakpoint.Trigger trigger = hazard.trigger(timeline);
    return add(Breakpoint.Kind.CATCH, hazard + trigger.caveat(), null, trigger);
  }

  private Breakpoint add(
      Breakpoint.Kind kind,
      String description,
      @Nullable SourceLine line,
      Breakpoint.Trigger trigger) {
    Breakpoint breakpoint = new Breakpoint(++lastId, kind, description, line, trigger);
    all.add(breakpoint);
    timeline.observers().addAll(trigger.observers());
    return breakpoint;
  }

  public void remove(Breakpoint breakpoint) {
    all.remove(breakpoint);
    timeline.observers().removeAll(breakpoint.trigger().observers());
  }

  public List<Breakpoint> all() {
    return List.copyOf(all);
  }

  void reset() {
    all.forEach(breakpoint -> breakpoint.trigger().reset());
  }

  /** Asks every trigger, since each keeps track, and gives the first hit. */
  @Nullable Stop test(Function<Breakpoint.Trigger, @Nullable String> question) {
    Stop first = null;
    for (Breakpoint breakpoint : all) {
      String seen = question.apply(breakpoint.trigger());
      if (seen != null && first == null) {
        first =
            new Stop(
                Stop.Reason.BREAKPOINT,
                breakpoint.name() + (seen.isEmpty() ? "" : ": " + seen),
                breakpoint);
      }
    }
    return first;
  }
}
