package dev.spirvana.jit.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.error.SpirvanaException;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.jit.internal.graph.Assumption;
import dev.spirvana.jit.internal.graph.Flattener;
import dev.spirvana.jit.internal.graph.Optimizer;
import dev.spirvana.jit.internal.graph.Tree;
import dev.spirvana.jit.internal.graph.TreeBuilder;
import dev.spirvana.jit.internal.kernel.Compilation;
import dev.spirvana.jit.internal.kernel.KernelCompiler;
import dev.spirvana.jit.internal.kernel.VectorApi;
import dev.spirvana.jit.internal.plan.Plan;
import dev.spirvana.jit.internal.plan.Planner;
import dev.spirvana.jit.internal.plan.Profile;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Program;
import dev.spirvana.program.Runner;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A program that moves up the tiers as it runs: the interpreter, then shared loops, then kernels.
 */
public final class TieredExecutable implements Executable {
  /** Invocations times instructions that take the interpreter about as long as compiling would. */
  private static final long WORTH_COMPILING = 200_000;

  /** Loop iterations times quads, after which a batch starts again on the next tier. */
  private static final int INTERPRETED_ITERATIONS = 10_000;

  private final Program program;
  private final Supplier<KernelCompiler> compilers;
  private final AtomicLong expectedWork = new AtomicLong();
  private final boolean assumes;
  private volatile Tier tier;
  private volatile @Nullable Profile profile;

  /** One stage of a program's life. The last has no {@code next}. */
  private record Tier(
      String name,
      String reason,
      Function<Batch, Runner> runners,
      @Nullable Plan plan,
      @Nullable Next next) {}

  private record Next(Threshold threshold, Supplier<Tier> tier) {}

  /**
   * With {@code eager}, it starts in the last tier. If it {@code assumes}, a run may end in an
   * {@link Assumption.BrokenException}.
   */
  public TieredExecutable(
      Program program, boolean eager, boolean assumes, Supplier<KernelCompiler> compilers) {
    this.assumes = assumes;
    this.program = program;
    this.compilers = compilers;
    Supplier<Tier> next =
        eager ? () -> kernels(optimize(), new Profile(1, true), "asked for") : this::sharedLoops;
    this.tier = interpreter("too little work so far to pay for compiling", next);
    if (eager) {
      advance(tier);
    }
  }

  private Tier interpreter(String reason, @Nullable Supplier<Tier> next) {
    return new Tier(
        "interpreter",
        reason,
        batch -> new Machine(program, batch, false),
        null,
        next == null ? null : new Next(Threshold.forSharedLoops(), next));
  }

  private Tree optimize() {
    return TreeBuilder.build(
        Optimizer.optimize(Flattener.flatten(program), compilers.get().width() > 1, assumes));
  }

  private Tier sharedLoops() {
    Tree tree = optimize();
    Profile watcher = new Profile(VectorApi.LANES, false);
    Plan plan = Planner.sharedLoops(program, tree, watcher, compilers.get());
    profile = watcher;
    boolean vectors =
        compilers.get().width() > 1 && tree.graph().nodes().stream().anyMatch(tree::isVarying);
    return new Tier(
        "shared loops",
        "too little work so far to pay for kernels",
        plan::newRunner,
        plan,
        new Next(Threshold.forKernels(vectors), () -> kernels(tree, watcher, "hot")));
  }

  private Tier kernels(Tree tree, Profile seen, String reason) {
    KernelCompiler compiler = compilers.get();
    Plan plan = Planner.withKernels(program, tree, seen, compiler);
    String why =
        compiler.width() > 1
            ? reason
            : reason + "; start the JVM with --add-modules jdk.incubator.vector for vector kernels";
    return new Tier(
        compiler.width() == 1 ? "scalar kernels" : "shared loops",
        why,
        plan::newRunner,
        plan,
        null);
  }

  private synchronized void advance(Tier from) {
    if (tier.equals(from) && from.next() != null) {
      try {
        tier = from.next().tier().get();
      } catch (Flattener.TooLargeException e) {
        tier = interpreter(String.valueOf(e.getMessage()), null);
      } catch (SpirvanaException e) {
        throw e;
      } catch (RuntimeException | LinkageError | StackOverflowError e) {
        Failures.report(program.entry().module().name() + " could not be compiled", e);
        tier = interpreter("compiling failed: " + e, null);
      }
    }
  }

  @Override
  public void expect(long invocations) {
    Tier present = tier;
    if (present.plan() == null
        && expectedWork.addAndGet(
                Math.min(invocations, WORTH_COMPILING) * program.entry().inlinedSize())
            >= WORTH_COMPILING) {
      advance(present);
    }
  }

  @Override
  public Runner newRunner(Batch batch) {
    return new Runner() {
      private @Nullable Tier own;
      private Runner runner = lanes -> {};

      @Override
      @SuppressWarnings("ReferenceEquality")
      public void run(int lanes) {
        Tier present = tier;
        if (present != own) {
          runner = present.runners().apply(batch);
          own = present;
        }
        if (present.next() == null) {
          runner.run(lanes);
          return;
        }
        long start = System.nanoTime();
        if (!(runner instanceof Machine machine)) {
          runner.run(lanes);
        } else if (!machine.tryRun(lanes, INTERPRETED_ITERATIONS / Math.max(1, lanes / 4))) {
          advance(present);
          run(lanes);
          return;
        }
        if (present.next().threshold().isPassedAfter(start)) {
          advance(present);
        }
      }
    };
  }

  @Override
  public boolean scattersLoads() {
    Profile seen = profile;
    return seen != null && seen.scattersLoads();
  }

  @Override
  public String tier() {
    Tier present = tier;
    List<Compilation> hot =
        present.plan() == null
            ? List.of()
            : present.plan().compilations().stream().filter(Compilation::usesVectors).toList();
    long running =
        hot.stream()
            .filter(compilation -> compilation.state() == Compilation.State.RUNNING)
            .count();
    if (running == 0) {
      return present.name();
    }
    return "vector kernels"
        + (running == hot.size() ? "" : " (" + running + " of " + hot.size() + ")");
  }

  @Override
  public String explain() {
    Tier present = tier;
    return tier()
        + ": "
        + present.reason()
        + (present.plan() == null ? "" : "\n" + present.plan().describe());
  }
}
