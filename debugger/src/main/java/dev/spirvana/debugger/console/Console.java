package dev.spirvana.debugger.console;

import dev.spirvana.debugger.Breakpoint;
import dev.spirvana.debugger.Breakpoints;
import dev.spirvana.debugger.CallFrame;
import dev.spirvana.debugger.Culprit;
import dev.spirvana.debugger.Debugger;
import dev.spirvana.debugger.Hazard;
import dev.spirvana.debugger.Motion;
import dev.spirvana.debugger.Stop;
import dev.spirvana.debugger.info.Sources;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.SourceLine;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Carries out commands in the manner of gdb, one line at a time. */
public final class Console {
  private static final Pattern PLACE = Pattern.compile("(?:(.+):)?(\\d{1,9})");
  private static final List<String> TOPICS =
      List.of("locals", "globals", "outputs", "operands", "breakpoints", "lanes");

  /**
   * A command, which any start of its name that no other has calls too.
   *
   * @param repeats whether an empty line does it again
   */
  private record Command(
      String name,
      String alias,
      String arguments,
      String help,
      boolean repeats,
      Consumer<String> action) {}

  private final Debugger debugger;
  private final Breakpoints breakpoints;
  private final PrintWriter out;
  private final Listing listing;
  private final List<Command> commands = new ArrayList<>();
  private final List<String> displays = new ArrayList<>();
  private String repeated = "";
  private String shownCall = "";
  private int frame;
  private boolean quit;

  /** Prints where the debugger is. */
  public Console(Debugger debugger, PrintWriter out) {
    this.debugger = debugger;
    this.breakpoints = debugger.breakpoints();
    this.out = out;
    this.listing = new Listing(debugger, out);
    debugger.onMessage(out::println);
    addMotion("step", "s", Motion.INTO, "one line, into calls");
    addMotion("next", "n", Motion.OVER, "one line, over calls");
    addMotion("stepi", "si", Motion.INSTRUCTION, "one instruction");
    addMotion("finish", "fin", Motion.OUT, "out of this call");
    addMotion("continue", "c", Motion.CONTINUE, "to a breakpoint");
    add("run", "r", "", "Runs from the start to a breakpoint", none -> show(debugger.run()));
    add("start", "", "", "Goes back to the first line", none -> show(debugger.restart()));
    add(
        "blame",
        "",
        "",
        "Goes to the operation whose NaN or infinity reaches the output",
        none -> blame());
    add(
        "break",
        "b",
        "[FILE:]LINE|FUNCTION|*N [if COND]",
        "Sets a breakpoint; *N is a line of the disassembly",
        this::setBreakpoint);
    add(
        "watch",
        "",
        "EXPR",
        "Stops when a value changes",
        text -> out.println(breakpoints.watch(text, frame())));
    add(
        "catch",
        "",
        "nan|infinity|undefined",
        "Stops at an operation that makes such a value",
        text ->
            out.println(
                breakpoints.catching(choose(text, List.of(Hazard.values()), Hazard::toString))));
    add("delete", "d", "[N]", "Deletes one breakpoint, or all", this::delete);
    add(
        "print",
        "p",
        "EXPR",
        "Prints a value; print/x shows its bits",
        text -> out.println(print(text)));
    add(
        "whatis",
        "",
        "EXPR",
        "Prints a value's type",
        text -> out.println(frame().evaluate(text).type()));
    add(
        "display",
        "",
        "EXPR",
        "Prints a value at every stop",
        text -> {
          out.println(print(text));
          displays.add(text);
        });
    add("undisplay", "", "", "Ends all displays", none -> displays.clear());
    add("info", "i", String.join("|", TOPICS), "Lists these", this::info);
    add("backtrace", "bt", "", "Lists the calls in progress", none -> listing.backtrace());
    add("where", "", "", "The same", none -> listing.backtrace());
    add("frame", "f", "[N]", "Looks at call N", text -> select(number(text, frame)));
    add("up", "", "[N]", "Looks at the caller", text -> select(frame + number(text, 1)));
    add("down", "", "[N]", "Looks at the callee", text -> select(frame - number(text, 1)));
    add(
        "lane",
        "",
        "N",
        "Follows another lane of the quad, subgroup or workgroup",
        text -> {
          debugger.follow(number(text, debugger.lane()));
          select(0);
        });
    commands.add(new Command("list", "l", "[[FILE:]LINE]", "Lists source", true, this::list));
    add(
        "disassemble",
        "",
        "",
        "Lists the instructions around the present one",
        none -> listing.disassemble(frame()));
    add("help", "h", "", "Lists the commands", none -> help());
    add("quit", "q", "", "Leaves", none -> quit = true);
    showPlace(true);
  }

  private void add(
      String name, String alias, String arguments, String help, Consumer<String> action) {
    commands.add(new Command(name, alias, arguments, help, false, action));
  }

  private void addMotion(String name, String alias, Motion motion, String help) {
    commands.add(
        new Command(
            name,
            alias,
            "[N]",
            "Goes " + help,
            true,
            count -> move(count, motion, debugger::forward)));
    commands.add(
        new Command(
            "reverse-" + name,
            "r" + alias,
            "[N]",
            "Goes back " + help,
            true,
            count -> move(count, motion, debugger::backward)));
  }

  /** Carries out a line. A wrong one throws {@link InvalidInputException} and changes nothing. */
  public void execute(String line) {
    String text = line.isBlank() ? repeated : line.strip();
    if (text.isEmpty() || text.startsWith("#")) {
      return;
    }
    String word = text.split("[\\s/]", 2)[0];
    Command command =
        commands.stream()
            .filter(any -> !word.isEmpty() && any.alias().equals(word))
            .findFirst()
            .orElseGet(() -> choose(word, commands, Command::name));
    repeated = command.repeats() ? command.name() : "";
    command.action().accept(text.substring(word.length()).strip());
  }

  /** Whether the user has asked to leave. */
  public boolean hasQuit() {
    return quit;
  }

  /** What a word can be: a command if it is the first, and otherwise what that command takes. */
  public List<String> completions(List<String> wordsBefore) {
    if (wordsBefore.isEmpty()) {
      return commands.stream().map(Command::name).toList();
    }
    return switch (wordsBefore.get(0)) {
      case "i", "info" -> TOPICS;
      case "catch" -> Arrays.stream(Hazard.values()).map(Hazard::toString).toList();
      case "b", "break" ->
          Stream.concat(
                  breakpoints.functions().stream(),
                  breakpoints.files().stream().map(file -> Sources.baseName(file) + ":"))
              .toList();
      default ->
          Stream.concat(frame().locals().keySet().stream(), debugger.globals().keySet().stream())
              .toList();
    };
  }

  private static <T> T choose(String start, List<T> all, Function<T, String> name) {
    List<T> matching = all.stream().filter(any -> name.apply(any).startsWith(start)).toList();
    return matching.stream()
        .filter(any -> matching.size() == 1 || name.apply(any).equals(start))
        .findFirst()
        .orElseThrow(() ->
            new InvalidInputException(
                "'"
                    + start
                    + "' is "
                    + (matching.isEmpty() ? "none of " : "short for any of ")
                    + (matching.isEmpty() ? all : matching)
                        .stream().map(name).collect(Collectors.joining(", "))));
  }

  private static int number(String text, int otherwise) {
    if (!text.matches("\\d{0,9}")) {
      throw new InvalidInputException("expected a number, not '" + text + "'");
    }
    return text.isEmpty() ? otherwise : Integer.parseInt(text);
  }

  private CallFrame frame() {
    return debugger.stack().get(frame);
  }

  private void move(String count, Motion motion, Function<Motion, Stop> mover) {
    int times = number(count, 1);
    Stop.Reason goesOn = motion == Motion.CONTINUE ? Stop.Reason.BREAKPOINT : Stop.Reason.STEP;
    Stop stop = mover.apply(motion);
    for (int i = 1; i < times && stop.reason() == goesOn; i++) {
      stop = mover.apply(motion);
    }
    show(stop);
    if (motion == Motion.INSTRUCTION && !debugger.hasEnded()) {
      listing.instruction(frame());
    }
  }

  private void show(Stop stop) {
    frame = 0;
    if (!stop.description().isEmpty()) {
      out.println(stop.description());
    }
    if (stop.reason() == Stop.Reason.END) {
      listing.values(debugger.outputs());
      shownCall = "";
      return;
    }
    showPlace(stop.reason() != Stop.Reason.STEP);
    for (String display : displays) {
      try {
        out.println(print(display));
      } catch (InvalidInputException outOfScope) {
        // It shows again when its variables do.
      }
    }
  }

  /** Names the function if asked to, or if it is not that of the last place. */
  private void showPlace(boolean named) {
    CallFrame at = frame();
    String call = at.function() + " " + at.line().file() + " " + debugger.stack().size();
    if (named || !call.equals(shownCall)) {
      out.println(at);
    }
    shownCall = call;
    listing.line(at);
  }

  private void select(int number) {
    if (number < 0 || number >= debugger.stack().size()) {
      throw new InvalidInputException("there is no frame " + number + "; 'backtrace' lists them");
    }
    frame = number;
    out.print("#" + number + "  ");
    showPlace(true);
  }

  private void blame() {
    Optional<Culprit> culprit = debugger.blame();
    frame = 0;
    culprit
        .map(found -> found.describe(debugger.sources()))
        .orElse(List.of("No NaN or infinity reaches an output or a resource"))
        .forEach(out::println);
    showPlace(true);
  }

  private void setBreakpoint(String text) {
    String[] parts = text.split("(^|\\s+)if\\b", 2);
    String condition = parts.length > 1 ? parts[1] : "";
    String place = parts[0];
    if (place.startsWith("*")) {
      out.println(breakpoints.atInstruction(number(place.substring(1), 0), condition));
    } else if (place.isEmpty() || PLACE.matcher(place).matches()) {
      SourceLine line = place.isEmpty() ? frame().line() : place(place);
      out.println(breakpoints.atLine(line.file(), line.line(), condition));
    } else {
      out.println(breakpoints.atFunction(place, condition));
    }
  }

  private SourceLine place(String text) {
    Matcher place = PLACE.matcher(text);
    if (!place.matches()) {
      throw new InvalidInputException("expected LINE or FILE:LINE, not '" + text + "'");
    }
    return new SourceLine(
        place.group(1) == null ? frame().line().file() : breakpoints.file(place.group(1)),
        Integer.parseInt(place.group(2)));
  }

  private void delete(String text) {
    int id = number(text, 0);
    List<Breakpoint> doomed =
        breakpoints.all().stream()
            .filter(breakpoint -> text.isEmpty() || breakpoint.id() == id)
            .toList();
    if (doomed.isEmpty() && !text.isEmpty()) {
      throw new InvalidInputException("there is no breakpoint " + id);
    }
    doomed.forEach(breakpoints::remove);
  }

  private String print(String text) {
    if (!text.startsWith("/x")) {
      return text + " = " + frame().evaluate(text).text();
    }
    String expression = text.substring(2).strip();
    return expression
        + " = "
        + frame()
            .evaluate(expression)
            .leaves()
            .limit(64)
            .map(leaf -> "0x" + Long.toHexString(leaf.bits().orElseThrow()))
            .collect(Collectors.joining(" "));
  }

  private void list(String text) {
    if (text.isEmpty()) {
      listing.more(frame());
    } else {
      listing.around(place(text), frame().line());
    }
  }

  private void info(String text) {
    switch (choose(text, TOPICS, topic -> topic)) {
      case "locals" -> listing.values(frame().locals());
      case "globals" -> listing.values(debugger.globals());
      case "outputs" -> listing.values(debugger.outputs());
      case "operands" -> listing.values(debugger.operands(frame()));
      case "breakpoints" -> breakpoints.all().forEach(out::println);
      default ->
          debugger
              .lanes()
              .forEach(lane ->
                  out.println(
                      (lane.number() == debugger.lane() ? "* " : "  ")
                          + lane.number()
                          + "\t"
                          + lane.description()));
    }
  }

  private void help() {
    for (Command command : commands) {
      String names = command.name() + (command.alias().isEmpty() ? "" : ", " + command.alias());
      out.printf("%-44s %s%n", names + " " + command.arguments(), command.help());
    }
  }
}
