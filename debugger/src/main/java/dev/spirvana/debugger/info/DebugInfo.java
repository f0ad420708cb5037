package dev.spirvana.debugger.info;

import static dev.spirvana.debugger.info.DebugOp.argument;
import static dev.spirvana.debugger.info.DebugOp.optional;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.SourceLine;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@link Site} of each instruction, from OpLine and NonSemantic.Shader.DebugInfo. */
public final class DebugInfo {
  private final ShaderModule module;
  private final Sources sources;
  private final DebugTypes types;
  private final Site[] sites;
  private final boolean hasLines;
  private final Map<Integer, Scope> scopes = new HashMap<>();
  private final Map<Integer, String> scopeFiles = new HashMap<>();
  private final Map<Integer, Site> inlinedCalls = new HashMap<>();
  private final Map<Integer, Scope.Local> locals = new HashMap<>();
  private final Map<Integer, String> globalNames = new HashMap<>();

  private final List<Site.Note> notes = new ArrayList<>();
  private @Nullable Scope scope;
  private @Nullable Site inlinedAt;
  private boolean lineInBlock;
  private boolean lineIsNew;
  private boolean outOfScope;

  public DebugInfo(ShaderModule module) {
    List<Instruction> instructions = module.binary().instructions();
    this.module = module;
    this.sources = new Sources(module);
    this.types = new DebugTypes(module);
    this.sites = new Site[instructions.size()];
    this.hasLines =
        module.functions().stream()
            .flatMap(f -> f.instructions().stream())
            .anyMatch(in -> module.line(in).isPresent());
    for (Instruction in : instructions) {
      DebugOp.leniently(() -> read(in));
      boolean inert =
          in.op() == Op.LoopMerge
              || in.op() == Op.SelectionMerge
              || in.op() == Op.Label
              || in.op() == Op.FunctionParameter
              || (in.op() != Op.Function && isInert(in));
      sites[in.index()] =
          new Site(
              module.line(in).orElseGet(() -> sources.inDisassembly(in)),
              !inert && isStop(in),
              scope,
              inlinedAt,
              inert ? List.of() : List.copyOf(notes));
      if (!inert && in.op() != Op.Function) {
        notes.clear();
        lineIsNew = false;
      }
    }
  }

  private boolean isInert(Instruction in) {
    try {
      return module.isInert(in);
    } catch (InvalidInputException unknownSet) {
      return true;
    }
  }

  /** A branch is a statement only if it has a line of its own, as {@code break} does. */
  private boolean isStop(Instruction in) {
    if (in.op() == Op.Variable || in.op() == Op.Function) {
      return false;
    }
    return !hasLines
        || (lineInBlock
            && !outOfScope
            && module.line(in).isPresent()
            && in.op() != Op.Phi
            && (in.op() != Op.Branch || lineIsNew));
  }

  private void read(Instruction in) {
    DebugOp op = DebugOp.of(module, in);
    types.read(op, in);
    if (in.op() == Op.Line || op == DebugOp.LINE) {
      lineInBlock = true;
      lineIsNew = true;
    } else if (in.op() == Op.Label) {
      lineInBlock = false;
    } else if (in.op() == Op.Function) {
      scope = null;
      inlinedAt = null;
      outOfScope = false;
    }
    switch (op) {
      case FUNCTION -> addScope(in, new Scope(plain(string(in, 0)), null), 2);
      case LEXICAL_BLOCK -> addBlock(in, 3);
      case LEXICAL_BLOCK_DISCRIMINATOR -> addBlock(in, 2);
      case INLINED_AT -> addInlinedCall(in);
      case LOCAL_VARIABLE -> addLocal(in);
      case GLOBAL_VARIABLE -> globalNames.putIfAbsent(argument(in, 7), string(in, 0));
      case SCOPE -> {
        scope = scopes.get(argument(in, 0));
        inlinedAt = inlinedCalls.get(optional(in, 1));
        outOfScope = false;
      }
      case NO_SCOPE -> outOfScope = true;
      case DECLARE, VALUE -> addNote(in);
      default -> {}
    }
  }

  private void addBlock(Instruction in, int parentAt) {
    Scope parent = scopes.get(argument(in, parentAt));
    if (parent != null) {
      addScope(in, new Scope(parent.function(), parent), 0);
    }
  }

  private void addScope(Instruction in, Scope added, int sourceAt) {
    scopeFiles.put(in.result(), string(module.definition(argument(in, sourceAt)), 0));
    scopes.put(in.result(), added);
  }

  private void addInlinedCall(Instruction in) {
    String file = scopeFiles.get(argument(in, 1));
    Site outer = inlinedCalls.get(optional(in, 2));
    if (file != null && (outer == null || outer.depth() < module.limits().nesting())) {
      inlinedCalls.put(
          in.result(),
          new Site(
              new SourceLine(file, module.constantInt(argument(in, 0))),
              false,
              scopes.get(argument(in, 1)),
              outer,
              List.of()));
    }
  }

  private void addLocal(Instruction in) {
    Scope.Local local =
        new Scope.Local(
            in.result(),
            string(in, 0),
            types.of(argument(in, 1)),
            module.constantInt(argument(in, 3)));
    Scope parent = scopes.get(argument(in, 5));
    if (parent != null) {
      parent.declare(local);
      locals.put(local.id(), local);
    }
  }

  private void addNote(Instruction in) {
    Scope.Local local = locals.get(argument(in, 0));
    if (local != null) {
      notes.add(
          new Site.Note(local, argument(in, 1), Arrays.stream(in.operands(5)).boxed().toList()));
    }
  }

  private String string(Instruction in, int index) {
    return module.string(argument(in, index));
  }

  /** Without what compilers add to the name of a function. */
  private static String plain(String name) {
    return name.replaceAll("^(@|src\\.)|\\(.*", "");
  }

  public ShaderModule module() {
    return module;
  }

  public Sources sources() {
    return sources;
  }

  /** Whether the module describes its variables itself, beyond OpName. */
  public boolean describesLocals() {
    return !locals.isEmpty();
  }

  public Site site(Instruction in) {
    return sites[in.index()];
  }

  /** Code that the compiler added has no line, and is shown at the line that comes next. */
  public Site siteToShow(Instruction in) {
    List<Instruction> instructions = module.binary().instructions();
    for (int i = in.index();
        hasLines && module.line(in).isEmpty() && instructions.get(i).op() != Op.FunctionEnd;
        i++) {
      if (sites[i].isStop()) {
        return sites[i];
      }
    }
    return site(in);
  }

  /** The name of the source function that a site in a function of the module lies in. */
  public String functionName(ShaderFunction function, Site site) {
    if (site.scope() != null) {
      return site.scope().function();
    }
    return function.name().isEmpty() ? "%" + function.id() : plain(function.name());
  }

  /** A variable's name in the source; empty if it has none. */
  public String name(Variable variable) {
    return variable.name().isEmpty() && !(variable.element() instanceof Type.Struct)
        ? globalNames.getOrDefault(variable.id(), "")
        : variable.name();
  }
}
