package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Step;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.jit.internal.graph.Control;
import dev.spirvana.jit.internal.graph.Item;
import dev.spirvana.jit.internal.graph.Loads;
import dev.spirvana.jit.internal.graph.Permutation;
import dev.spirvana.jit.internal.graph.SourceLoop;
import dev.spirvana.jit.internal.graph.Tree;
import dev.spirvana.jit.internal.kernel.KernelCompiler;
import dev.spirvana.jit.internal.kernel.KernelSlot;
import dev.spirvana.jit.internal.kernel.KernelSource;
import dev.spirvana.jit.internal.kernel.LoadPattern;
import dev.spirvana.program.Program;
import dev.spirvana.semantics.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the tasks of a {@link Plan}. */
public final class Planner {
  /** Lighter kernels are quicker to run than to test for skipping. */
  private static final int WORTH_SKIPPING = 24;

  /** The most operations between the host's inputs and its mask of lanes. */
  private static final int HOST_MASK_DEPTH = 6;

  private final Tree tree;
  private final Kinds kinds;
  private final Allocation allocation;
  private final @Nullable Profile watcher;
  private final KernelCompiler compiler;
  private final List<KernelTask> kernels = new ArrayList<>();
  private final SharedLoops sharedLoops;
  private final List<Unit> units;
  private final boolean shuffles;

  private Planner(Tree tree, Profile profile, @Nullable Profile watcher, KernelCompiler compiler) {
    this.tree = tree;
    this.kinds = new Kinds(tree, profile, compiler.width());
    this.units = Scheduler.schedule(tree.items(), kinds, watcher == null);
    this.allocation = new Allocation(tree, units);
    this.watcher = watcher;
    this.compiler = compiler;
    this.sharedLoops = new SharedLoops(tree, allocation, watcher, compiler);
    this.shuffles =
        tree.graph().nodes().stream()
            .anyMatch(node ->
                node.is(Basic.SHUFFLE)
                    || node.op() instanceof Permutation
                    || (node.is(Basic.QUAD) && compiler.width() == 1));
  }

  /** A plan of shared loops alone, which fills a profile as it runs. */
  public static Plan sharedLoops(
      Program program, Tree tree, Profile watcher, KernelCompiler compiler) {
    compiler.primitives().countProgram();
    return new Planner(tree, new Profile(1, false), watcher, compiler).plan(program);
  }

  /**
   * A plan whose hot parts become kernels, which load by themselves where the profile shows a
   * pattern.
   */
  public static Plan withKernels(
      Program program, Tree tree, Profile profile, KernelCompiler compiler) {
    return new Planner(tree, profile, null, compiler).plan(program);
  }

  private Plan plan(Program program) {
    return new Plan(program, tree.graph(), allocation, tasks(units, null), kernels);
  }

  /** Lanes outside {@code mask}, if there is one, need no results. */
  private Task[] tasks(List<Unit> body, @Nullable Node mask) {
    List<Task> tasks = new ArrayList<>();
    for (Unit unit : body) {
      if (unit instanceof Unit.Scalars run) {
        tasks.add(kernel(unit, run.nodes(), null, new ScalarTask(run.nodes(), allocation)));
      } else if (unit instanceof Unit.Lanes run) {
        tasks.add(kernel(unit, run.nodes(), mask, sharedLoops.task(run.nodes())));
      } else if (unit instanceof Unit.Apart run) {
        apart(run.nodes(), tasks);
      } else if (unit instanceof Unit.Guard guard) {
        // A shuffle reads what inactive lanes computed, so no lane may be skipped.
        Node inner =
            tree.isVarying(guard.test())
                    && !shuffles
                    && !isNearlyFull(guard.test(), HOST_MASK_DEPTH)
                ? guard.test()
                : mask;
        if (watcher != null && tree.isVarying(guard.test())) {
          tasks.add(
              new Task.Plain(
                  new Step[] {watcher.watch(guard.test(), allocation.operand(guard.test()))}));
        }
        tasks.add(new Task.Guarded(allocation.operand(guard.test()), tasks(guard.body(), inner)));
      } else if (unit instanceof Unit.Loop loop) {
        tasks.add(loop(loop, mask));
      }
    }
    return tasks.toArray(new Task[0]);
  }

  /**
   * Whether a mask only says which lanes the host has filled, so that no vector is worth a test.
   */
  private static boolean isNearlyFull(Node mask, int depth) {
    if (mask.is(Prim.ILT)) {
      return mask.input(0).is(Basic.LANE) && mask.input(1).is(Basic.PARAMETER);
    }
    boolean combines = mask.is(Prim.OR) || mask.is(Prim.AND) || mask.is(Basic.QUAD);
    return mask.is(Basic.INPUT)
        || (combines
            && depth > 0
            && mask.inputs().stream().allMatch(part -> isNearlyFull(part, depth - 1)));
  }

  /** The kernels of a fused loop's body stay dormant, unless the loop's own kernel is abandoned. */
  private Task loop(Unit.Loop unit, @Nullable Node mask) {
    int before = kernels.size();
    Task task =
        new LoopTask(unit.loop(), allocation, tasks(unit.body(), mask), !holdsLoop(unit.body()));
    List<KernelTask> parts = List.copyOf(kernels.subList(before, kernels.size()));
    if (unit.fused() != null) {
      task =
          kernel(
              unit, unit.fused().nodes(), tree.isVarying(unit.loop().again()) ? null : mask, task);
    }
    if (task instanceof KernelTask whole) {
      parts.forEach(part -> part.deferTo(whole));
    }
    return task;
  }

  private static boolean holdsLoop(List<Unit> body) {
    return body.stream()
        .anyMatch(unit ->
            unit instanceof Unit.Loop
                || (unit instanceof Unit.Guard guard && holdsLoop(guard.body())));
  }

  private void apart(List<Node> nodes, List<Task> tasks) {
    List<Node> plain =
        nodes.stream().filter(node -> !node.is(Control.COUNT) && !node.is(Basic.HIGH)).toList();
    if (!plain.isEmpty()) {
      tasks.add(sharedLoops.task(plain));
    }
    for (Node node : nodes) {
      if (node.is(Control.COUNT)) {
        SourceLoop loop = tree.graph().loops().get(node.immediate());
        int mask = allocation.operand(node.input(0));
        tasks.add(
            (frame, steps) -> steps.add(frame.any(mask) ? loop.iterations() : 0, loop.header()));
      }
    }
  }

  private Task kernel(Unit unit, List<Node> nodes, @Nullable Node mask, Task fallback) {
    if (watcher != null) {
      return fallback;
    }
    Item.Loop loop = unit instanceof Unit.Loop repeated ? repeated.loop() : null;
    FusedLoop fused = unit instanceof Unit.Loop repeated ? repeated.fused() : null;
    List<Node> defined =
        loop == null ? nodes : Words.concat(Words.map(loop.carried(), Item.Carried::phi), nodes);

    Map<Node, LoadPattern> patterns = new HashMap<>();
    nodes.stream()
        .filter(node -> Loads.isLoad(node) && tree.isVarying(node))
        .forEach(load -> patterns.put(load, kinds.profile().pattern(load).orElseThrow()));
    boolean skips = fused != null || kinds.weight(nodes) >= WORTH_SKIPPING;
    KernelSource source =
        new KernelSource(
            nodes,
            loop,
            fused != null ? fused.copies() : unit instanceof Unit.Lanes run ? run.copies() : 1,
            skips ? mask : null,
            defined.stream().filter(node -> allocation.outlives(node, unit)).toList(),
            patterns,
            tree::isVarying,
            false);
    int[] operands =
        source.operands().stream().mapToInt(allocation::operand).map(Frame::number).toArray();
    KernelTask task =
        new KernelTask(
            new KernelSlot(compiler, source),
            fallback,
            operands,
            loop == null ? null : loop.header(),
            fused == null ? 1 : fused.stepsPerIteration(),
            compiler.isEager());
    kernels.add(task);
    return task;
  }
}
