package dev.spirvana.jit.internal.graph;

import dev.spirvana.batch.Batch;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Block;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.program.Program;
import dev.spirvana.semantics.Lowering;
import dev.spirvana.semantics.PrivateMemory;
import dev.spirvana.semantics.VariableMap;
import dev.spirvana.semantics.Words;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lowers a whole program into one {@link Graph}. Calls are inlined, and blocks follow each other in
 * structured order, each for the lanes of the edges that lead to it.
 */
public final class Flattener extends Lowering {
  private static final int MOST_NODES = 1 << 19;

  /** Where killed lanes go. */
  private static final Target END = new Target(0, 0);

  /**
   * A block of one inlined call, or its end.
   *
   * @param position past the last block for the end
   */
  record Target(int call, int position) {}

  /** The program would take more memory to compile than it is worth. */
  public static final class TooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooLargeException() {
      super("with its calls inlined, the shader has over " + MOST_NODES + " operations");
    }
  }

  private final ShaderModule module;
  private final Builder builder;
  private final Path root;
  private final Guards guards;
  private final Loops loops;
  private final PromotedMemory memory;
  private final Set<Integer> escaping = new HashSet<>();
  private final Map<Integer, List<Int>> results = new HashMap<>();
  private Map<Target, List<Edge>> pending = new LinkedHashMap<>();
  private Edge here;
  private Path started;
  private int calls;

  private Flattener(Program program, VariableMap variables, Set<Integer> resident) {
    super(program, variables);
    this.builder = Builder.forLanes(Batch.roundUp(program.harness().lanes()));
    this.root = Path.root(builder);
    this.guards = new Guards(builder, root);
    this.loops = new Loops(builder, guards);
    this.here = new Edge(root, new LinkedHashMap<>());
    this.started = root;
    this.module = program.entry().module();
    this.memory =
        new PromotedMemory(program.harness().lanes(), variables, resident, () -> here.values());
    program.entry().functions().forEach(function -> escaping.addAll(Escapes.of(function)));
  }

  public static Graph flatten(Program program) {
    VariableMap variables = new VariableMap(program.entry());
    Set<Integer> resident = new HashSet<>();
    while (true) {
      int known = resident.size();
      Graph graph = new Flattener(program, variables, resident).run();
      if (resident.size() == known) {
        return graph;
      }
    }
  }

  private Graph run() {
    Guards.Scope whole = guards.begin();
    started = root.narrowedTo(begin());
    here = here.along(started);
    guards.enter(started, true);
    if (inline(program().entry().function())) {
      send(END, here);
    }
    // If every lane loops for ever, nothing arrives.
    if (arrive(END)) {
      guards.widenTo(started);
      here = here.along(started);
      program().harness().end(this);
    }
    guards.end(whole);
    return new Graph(
        builder.nodes(),
        loops.sources(),
        memory.usesMemory() ? variables().rowCount() : 0,
        variables().workgroupBytes());
  }

  @Override
  public Builder builder() {
    return builder;
  }

  @Override
  public Bool active() {
    return guards.mask(here.path());
  }

  @Override
  protected Bool activeInQuad() {
    return here.path().relativeTo(started);
  }

  @Override
  protected PrivateMemory privateMemory() {
    return memory;
  }

  @Override
  protected List<Int> result(int id) {
    List<Int> words = here.values().getOrDefault(id, results.get(id));
    if (words == null) {
      throw new InvalidInputException(module.name() + ": %" + id + " is used before it is defined");
    }
    return words;
  }

  private void define(int id, List<Int> words) {
    (escaping.contains(id) ? here.values() : results).put(id, words);
  }

  private void send(Target target, Edge edge) {
    pending.computeIfAbsent(target, _ -> new ArrayList<>()).add(edge);
  }

  /** Moves to a target, if any edge leads there. */
  private boolean arrive(Target target) {
    List<Edge> edges = pending.remove(target);
    if (edges != null) {
      here = Edge.merge(edges, guards);
    }
    return edges != null;
  }

  /**
   * Lowers a function's body, and says whether any lane returns. The result is carried under the
   * function's id.
   */
  private boolean inline(ShaderFunction function) {
    int call = ++calls;
    send(new Target(call, 0), here);
    blocks(function, call, 0, function.blocks().size());
    return arrive(new Target(call, function.blocks().size()));
  }

  private void blocks(ShaderFunction function, int call, int from, int to) {
    for (int position = from; position < to; ) {
      Block block = function.blocks().get(position);
      if (arrive(new Target(call, position))) {
        guards.enter(here.path(), block.isLoopHeader());
        if (block.isLoopHeader()) {
          loop(function, call, block);
        } else {
          block(function, call, block);
        }
      }
      position = Math.max(position + 1, block.loopEnd());
    }
  }

  private void loop(ShaderFunction function, int call, Block header) {
    Map<Target, List<Edge>> outer = pending;
    Loops.Body body =
        entry -> {
          pending = new LinkedHashMap<>();
          here = entry;
          block(function, call, header);
          blocks(function, call, header.position() + 1, header.loopEnd());
          return new Loops.Iteration(pending.remove(new Target(call, header.position())), pending);
        };
    boolean picks =
        function.blocks().subList(header.position(), header.loopEnd()).stream()
            .flatMap(block -> block.body().stream())
            .anyMatch(in -> in.op() == Op.VectorExtractDynamic);
    Map<Target, List<Edge>> exits = loops.lower(header, here, body, picks);
    pending = outer;
    exits.forEach((target, edges) -> edges.forEach(edge -> send(target, edge)));
  }

  private void block(ShaderFunction function, int call, Block block) {
    for (Instruction in : block.body()) {
      if (builder.size() > MOST_NODES) {
        throw new TooLargeException();
      }
      if (in.op() != Op.FunctionCall) {
        define(in.result(), lower(in));
      } else if (!call(in)) {
        return;
      }
    }
    Instruction in = block.terminator();
    switch (in.op()) {
      case Kill, TerminateInvocation -> {
        discard();
        send(END, here);
      }
      case Return, ReturnValue, Unreachable -> {
        int words = module.type(function.definition().type()).words();
        here.values()
            .put(
                function.id(),
                in.op() == Op.ReturnValue
                    ? value(in.operand(0))
                    : Collections.nCopies(words, builder.integer(0)));
        send(new Target(call, function.blocks().size()), here);
      }
      default -> branch(function, call, block);
    }
  }

  private boolean call(Instruction in) {
    ShaderFunction callee = module.function(in.operand(0));
    for (int i = 0; i < callee.parameters().size(); i++) {
      results.put(callee.parameters().get(i).result(), value(in.operand(1 + i)));
    }
    if (!inline(callee)) {
      return false;
    }
    guards.enter(here.path(), false);
    List<Int> result = result(callee.id());
    for (Instruction local : callee.instructions()) {
      // An instruction without a result has the id that stands for the invocation's state.
      if (local.result() != VariableMap.STATE) {
        here.values().remove(local.result());
      }
    }
    define(in.result(), result);
    return true;
  }

  private void branch(ShaderFunction function, int call, Block block) {
    List<Branch> possible =
        branches(block.terminator()).stream()
            .filter(branch -> !branch.condition().isConstant(false))
            .toList();
    List<Path> paths = here.path().split(Words.map(possible, Branch::condition));
    for (int i = 0; i < possible.size(); i++) {
      Block target = function.block(possible.get(i).label());
      Edge edge = possible.size() == 1 && target.phis().isEmpty() ? here : here.along(paths.get(i));
      target
          .phis()
          .forEach(
              phi -> edge.values().put(phi.result(), value(Block.incoming(phi, block.label()))));
      send(new Target(call, target.position()), edge);
    }
  }
}
