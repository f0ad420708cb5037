package dev.spirvana.debugger.dap;

import dev.spirvana.Capture;
import dev.spirvana.debugger.CallFrame;
import dev.spirvana.debugger.Debugger;
import dev.spirvana.debugger.info.Sources;
import dev.spirvana.debugger.value.LiveValue;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.SourceLine;
import dev.spirvana.model.Type;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.DisassembledInstruction;
import org.eclipse.lsp4j.debug.Scope;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.Variable;
import org.jspecify.annotations.Nullable;

/** Shows a stopped debugger in the protocol's terms. Its numbers last until the debugger moves. */
final class Views {
  private static final int MAX_CHILDREN = 10_000;

  /** A frame of a lane. */
  private record Call(int lane, int depth) {}

  /** Something to expand: the variables of a scope, or the parts of the value that a path names. */
  private record Parent(
      int lane, Supplier<Map<String, LiveValue>> scope, @Nullable LiveValue value, String path) {}

  private final Debugger debugger;
  private final Path program;
  private final int firstLine;
  private final List<Call> calls = new ArrayList<>();
  private final List<Parent> parents = new ArrayList<>();
  private final List<String> texts = new ArrayList<>();

  Views(Debugger debugger, Path program, int firstLine) {
    this.debugger = debugger;
    this.program = program;
    this.firstLine = firstLine;
  }

  void forget() {
    calls.clear();
    parents.clear();
  }

  private static <T> T find(List<T> all, int number, String kind) {
    if (number < 1 || number > all.size()) {
      throw new InvalidInputException("there is no " + kind + " " + number + " at this stop");
    }
    return all.get(number - 1);
  }

  /** A line as the client counts. */
  int line(SourceLine line) {
    return line.line() - 1 + firstLine;
  }

  /** The file on disk or, for a capture and where there is none, the module's text by reference. */
  Source source(String file) {
    Source source = new Source();
    source.setName(Sources.baseName(file));
    Optional<Path> path = onDisk(file);
    if (path.isPresent()) {
      source.setPath(path.get().toString());
      return source;
    } else if (!texts.contains(file)) {
      texts.add(file);
    }
    source.setSourceReference(texts.indexOf(file) + 1);
    return source;
  }

  private Optional<Path> onDisk(String file) {
    try {
      return Capture.isCapture(program)
          ? Optional.empty()
          : Stream.of(
                  program.resolveSibling(file),
                  Path.of(file).toAbsolutePath(),
                  program.resolveSibling(Sources.baseName(file)))
              .filter(Files::isRegularFile)
              .map(Path::normalize)
              .findFirst();
    } catch (InvalidPathException noPath) {
      return Optional.empty();
    }
  }

  /** The module's name for a source that the client sends. */
  String file(Source source) {
    Integer reference = source.getSourceReference();
    if (reference != null && reference > 0) {
      return find(texts, reference, "source");
    }
    return Objects.requireNonNullElse(
        source.getPath(), Objects.requireNonNullElse(source.getName(), ""));
  }

  String text(int reference) {
    return String.join("\n", debugger.sources().lines(find(texts, reference, "source")));
  }

  StackFrame[] stack() {
    List<StackFrame> shown = new ArrayList<>();
    for (CallFrame frame : debugger.stack()) {
      calls.add(new Call(debugger.lane(), shown.size()));
      StackFrame one = new StackFrame();
      one.setId(calls.size());
      one.setName(frame.function());
      one.setSource(source(frame.line().file()));
      one.setLine(line(frame.line()));
      one.setColumn(1);
      one.setInstructionPointerReference(address(frame.instruction().index() + 1));
      shown.add(one);
    }
    return shown.toArray(new StackFrame[0]);
  }

  /** An instruction's address is its line in the disassembly. */
  private static String address(int number) {
    return number < 0 ? "-1" : "0x" + Integer.toHexString(number);
  }

  DisassembledInstruction[] disassemble(int first, int count) {
    Sources sources = debugger.sources();
    String file = sources.inDisassembly(debugger.stack().get(0).instruction()).file();
    return IntStream.range(first, first + Math.min(count, MAX_CHILDREN))
        .mapToObj(number -> {
          DisassembledInstruction shown = new DisassembledInstruction();
          shown.setAddress(address(number));
          shown.setInstruction(sources.text(new SourceLine(file, number)));
          return shown;
        })
        .toArray(DisassembledInstruction[]::new);
  }

  /** The frame with an id, whose lane the debugger then follows; the innermost for none. */
  CallFrame frame(@Nullable Integer id) {
    Call call = id == null || id == 0 ? new Call(debugger.lane(), 0) : find(calls, id, "frame");
    debugger.follow(call.lane());
    return debugger.stack().get(call.depth());
  }

  Scope[] scopes(int frameId) {
    CallFrame frame = frame(frameId);
    return new Scope[] {
      scope("Locals", "locals", frame::locals),
      scope("Globals", null, debugger::globals),
      scope("Operands", "registers", () -> debugger.operands(frame))
    };
  }

  private Scope scope(
      String name, @Nullable String hint, Supplier<Map<String, LiveValue>> variables) {
    parents.add(new Parent(debugger.lane(), variables, null, ""));
    Scope scope = new Scope();
    scope.setName(name);
    scope.setPresentationHint(hint);
    scope.setVariablesReference(parents.size());
    return scope;
  }

  /** A count of 0 asks for all. */
  Variable[] variables(int reference, int start, int count) {
    Parent parent = find(parents, reference, "variable");
    debugger.follow(parent.lane());
    LiveValue whole = parent.value();
    if (whole == null) {
      return parent.scope().get().entrySet().stream()
          .map(entry -> variable(entry.getKey(), entry.getKey(), entry.getValue()))
          .toArray(Variable[]::new);
    }
    return IntStream.range(Math.max(0, start), whole.length())
        .limit(count > 0 ? Math.min(count, MAX_CHILDREN) : MAX_CHILDREN)
        .mapToObj(
            i -> variable(whole.childName(i), path(reference, whole.childName(i)), whole.child(i)))
        .toArray(Variable[]::new);
  }

  /** The expression for a named part of something that expands. */
  String path(int reference, String name) {
    String whole = find(parents, reference, "variable").path();
    return whole.isEmpty() || name.startsWith("[") ? whole + name : whole + "." + name;
  }

  Variable variable(String name, String path, LiveValue value) {
    Variable variable = new Variable();
    variable.setName(name);
    variable.setEvaluateName(path);
    variable.setValue(value.text());
    variable.setType(value.type() instanceof Type.Nothing ? null : value.type().toString());
    if (value.length() > 0) {
      parents.add(new Parent(debugger.lane(), Map::of, value, path));
      variable.setVariablesReference(parents.size());
      variable.setIndexedVariables(value.childName(0).startsWith("[") ? value.length() : null);
    }
    return variable;
  }
}
