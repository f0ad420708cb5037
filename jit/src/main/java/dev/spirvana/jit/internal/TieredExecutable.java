package dev.spirvana.jit.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.error.SpirvanaException;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.jit.internal.graph.Flattener;
import dev.spirvana.jit.internal.graph.Optimizer;
import dev.spirvana.jit.internal.graph.Tree;
import dev.spirvana.jit.internal.graph.TreeBuilder;
import dev.spirvana.jit.internal.kernel.Compilation;
import dev.spirvana.jit.internal.kernel.KernelCompiler;
import dev.spirvana.jit.internal.kernel.VectorApi;
import dev.spirvana.jit.internal.plan.LoadProfile;
import dev.spirvana.jit.internal.plan.Plan;
import dev.spirvana.jit.internal.plan.Planner;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Program;
import dev.spirvana.program.Runner;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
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

  private static final long INTERPRETED_NANOS = 2_000_000;
  private static final int INTERPRETED_ITERATIONS = 10_000;
  private static final int INTERPRETED_BATCHES = 2;
  private static final long PROFILED_NANOS = 20_000_000;
  private static final int PROFILED_BATCHES = 1024;

  /** Long batches need not be many. */
  private static final int PATIENCE = 10;

  private final Program program;
  private final Supplier<KernelCompiler> compilers;
  private final AtomicLong expectedWork = new AtomicLong();
  private volatile Tier tier;

  /**
   * One stage of a program's life. It counts batches and time, unless it is the last.
   *
   * @param next null for the last
   */
  private record Tier(
      String name,
      String reason,
      Function<Batch, Runner> runners,
      @Nullable Plan plan,
      @Nullable Supplier<Tier> next,
      long dueNanos,
      int dueBatches,
      AtomicLong nanos,
      AtomicInteger batches) {
    Tier(
        String name,
        String reason,
        Function<Batch, Runner> runners,
        @Nullable Plan plan,
        @Nullable Supplier<Tier> next,
        long dueNanos,
        int dueBatches) {
      this(
          name,
          reason,
          runners,
          plan,
          next,
          dueNanos,
          dueBatches,
          new AtomicLong(),
          new AtomicInteger());
    }
  }

  /** With {@code eager}, it starts in the last tier. */
  public TieredExecutable(Program program, boolean eager, Supplier<KernelCompiler> compilers) {
    this.program = program;
    this.compilers = compilers;
    Supplier<Tier> next =
        eager
            ? () -> kernels(optimize(), new LoadProfile(1, true), "asked for")
            : this::sharedLoops;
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
        next,
        INTERPRETED_NANOS,
        INTERPRETED_BATCHES);
  }

  private Tree optimize() {
    return TreeBuilder.build(
        Optimizer.optimize(Flattener.flatten(program), compilers.get().target()));
  }

  private Tier sharedLoops() {
    Tree tree = optimize();
    LoadProfile profile = new LoadProfile(VectorApi.LANES, false);
    Plan plan = Planner.sharedLoops(program, tree, profile, compilers.get());
    return new Tier(
        "shared loops",
        "too little work so far to pay for kernels",
        plan::newRunner,
        plan,
        () -> kernels(tree, profile, "hot"),
        PROFILED_NANOS,
        PROFILED_BATCHES);
  }

  private Tier kernels(Tree tree, LoadProfile profile, String reason) {
    KernelCompiler compiler = compilers.get();
    Plan plan = Planner.withKernels(program, tree, profile, compiler);
    String why =
        compiler.width() > 1
            ? reason
            : reason + "; start the JVM with --add-modules jdk.incubator.vector for vector kernels";
    return new Tier(
        compiler.width() == 1 ? "scalar kernels" : "shared loops",
        why,
        plan::newRunner,
        plan,
        null,
        0,
        0);
  }

  private synchronized void advance(Tier from) {
    if (tier.equals(from) && from.next() != null) {
      try {
        tier = from.next().get();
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
        } else if (!machine.tryRun(lanes, INTERPRETED_ITERATIONS)) {
          advance(present);
          run(lanes);
          return;
        }
        long nanos = present.nanos().addAndGet(System.nanoTime() - start);
        int batches = present.batches().incrementAndGet();
        boolean seenEnough =
            batches >= present.dueBatches()
                || (batches > 1 && nanos >= PATIENCE * present.dueNanos());
        if (seenEnough && nanos >= present.dueNanos()) {
          advance(present);
        }
      }
    };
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
    return running == 0
        ? present.name()
        : running == hot.size()
            ? "vector kernels"
            : "vector kernels (" + running + " of " + hot.size() + ")";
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
