package dev.spirvana.debugger;

import dev.spirvana.EngineKind;
import dev.spirvana.batch.Batch;
import dev.spirvana.check.Lanes;
import dev.spirvana.debugger.internal.replay.Held;
import dev.spirvana.device.ComputeHarness;
import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.program.Engine;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Program;
import dev.spirvana.program.Runner;
import dev.spirvana.raster.Conventions;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Probe;
import dev.spirvana.source.Stage;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a target's job, in which every batch runs at full speed but those that hold the chosen
 * invocation. Those go to {@link #chosen}.
 */
abstract class Interception implements Engine, Probe {
  /** Ends a job whose remaining work is of no interest. */
  private static final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final dev.spirvana.debugger.Target target;
  private final Choice choice;
  private @Nullable Framebuffer framebuffer;
  private PipelineState state = PipelineState.DEFAULT;
  private int announced = -1;
  private long primitive = -1;

  Interception(dev.spirvana.debugger.Target target) {
    this.target = target;
    this.choice = target.choice();
  }

  /**
   * Gets a copy of a batch with the chosen invocation, over the job's own memory.
   *
   * @param primitive as in {@link Probe.Event}; -1 unless it is a fragment of a draw
   * @return whether it has run the batch
   */
  abstract boolean chosen(Held held, long primitive);

  final void run() {
    try {
      target.job().run(new Device(this, 1), this);
    } catch (Halt halted) {
      // Memory stays as the latest batch left it.
    }
  }

  /** To be thrown from {@link #chosen}. */
  static RuntimeException halt() {
    return new Halt();
  }

  /** The state of the latest draw. */
  final PipelineState state() {
    return state;
  }

  /** Whether the job has drawn. */
  final boolean hasDrawn() {
    return framebuffer != null;
  }

  @Override
  public final Executable prepare(Program program) {
    Executable fast = EngineKind.AUTO.create().prepare(program);
    return new Executable() {
      @Override
      public Runner newRunner(Batch batch) {
        Runner runner = fast.newRunner(batch);
        IntUnaryOperator finder = finder(program, batch);
        return lanes -> {
          int lane = finder.applyAsInt(lanes);
          if (lane < 0 || !chosen(new Held(program, batch.copy(), lanes, lane), primitive)) {
            runner.run(lanes);
          }
        };
      }

      @Override
      public void expect(long invocations) {
        fast.expect(invocations);
      }

      @Override
      public String tier() {
        return fast.tier();
      }
    };
  }

  /** From a batch's number of lanes to the chosen lane, or to -1. */
  private IntUnaryOperator finder(Program program, Batch batch) {
    if (target.loneLane() >= 0) {
      return lanes -> target.loneLane();
    }
    return program.harness() instanceof ComputeHarness harness
        ? computeFinder(harness, batch)
        : lanes -> announced;
  }

  private IntUnaryOperator computeFinder(ComputeHarness harness, Batch batch) {
    if (choice.kind() == Choice.Kind.VERTEX) {
      throw new InvalidInputException("a dispatch has no vertices: choose an invocation");
    }
    IntFunction<List<Integer>> ids =
        Lanes.evaluator(batch, builder -> harness.identity(builder, Stage.COMPUTE));
    List<Integer> wanted = List.of(choice.x(), choice.y(), choice.z());
    int local =
        harness.laneOf(
            choice.x() % harness.width(),
            choice.y() % harness.height(),
            choice.z() % harness.depth());
    return lanes ->
        IntStream.iterate(local, lane -> lane < lanes, lane -> lane + harness.stride())
            .filter(lane -> ids.apply(lane).equals(wanted))
            .findFirst()
            .orElse(-1);
  }

  @Override
  public final void beforeDraw(Framebuffer drawnTo, PipelineState drawnWith) {
    if (choice.kind() != Choice.Kind.VERTEX
        && (choice.x() >= drawnTo.width() || choice.y() >= drawnTo.height())) {
      throw new InvalidInputException(
          choice + " is outside a picture of " + drawnTo.width() + "x" + drawnTo.height());
    }
    framebuffer = drawnTo;
    state = drawnWith;
  }

  @Override
  public final Probe.Target target() {
    if (choice.kind() == Choice.Kind.VERTEX) {
      return new Probe.Vertex(choice.x(), choice.y());
    }
    boolean bottomUp = state.conventions() == Conventions.OPENGL;
    return new Probe.Pixel(
        choice.x(),
        bottomUp ? Objects.requireNonNull(framebuffer).height() - 1 - choice.y() : choice.y(),
        choice.sample(),
        choice.z());
  }

  @Override
  public final void beforeBatch(Program program, Batch batch, int lane, long number) {
    announced = lane;
    primitive = number;
  }

  @Override
  public final void afterBatch() {
    announced = -1;
  }
}
