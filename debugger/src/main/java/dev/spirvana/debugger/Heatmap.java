package dev.spirvana.debugger;

import dev.spirvana.EngineKind;
import dev.spirvana.Picture;
import dev.spirvana.batch.Batch;
import dev.spirvana.check.Checker;
import dev.spirvana.check.Lanes;
import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Program;
import dev.spirvana.program.Runner;
import dev.spirvana.raster.Conventions;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Probe;
import dev.spirvana.source.Stage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A count for each pixel of a target's draws, or for each x and y of its dispatch. */
public final class Heatmap {
  /** What is counted. */
  public enum Measure {
    /** The instructions of all fragments at the pixel, without helpers. */
    COST,
    /** The invocations in which checked execution finds undefined behaviour. */
    UNDEFINED
  }

  /** From no count to the highest: black, blue, red, yellow, white. */
  private static final int[] RAMP = {0x000000, 0x2020a0, 0xe02020, 0xffe020, 0xffffff};

  private final Map<Integer, long[]> rows = new HashMap<>();
  private int width = 1;
  private int height = 1;
  private boolean bottomUp;

  private Heatmap() {}

  /** Runs the whole job on the interpreter. Which invocation the target chooses does not matter. */
  public static Heatmap of(Target target, Measure measure) {
    if (target.loneLane() >= 0) {
      throw new InvalidInputException(
          "a picture needs a whole draw or dispatch: give --size or --groups");
    }
    Heatmap map = new Heatmap();
    target.job().run(new Device(program -> map.prepare(program, measure), 1), map.new Extents());
    return map;
  }

  /** Watches no invocation, and learns the size of the picture. */
  private final class Extents implements Probe {
    @Override
    public void beforeDraw(Framebuffer framebuffer, PipelineState state) {
      width = framebuffer.width();
      height = framebuffer.height();
      bottomUp = state.conventions() == Conventions.OPENGL;
    }

    @Override
    public Probe.Target target() {
      return new Probe.Vertex(-1, -1);
    }
  }

  private Executable prepare(Program program, Measure measure) {
    Stage stage = program.entry().stage();
    if (stage != Stage.FRAGMENT && stage != Stage.COMPUTE) {
      return EngineKind.AUTO.create().prepare(program);
    }
    return new Executable() {
      @Override
      public Runner newRunner(Batch batch) {
        return counting(new Machine(program, batch, measure == Measure.UNDEFINED), measure);
      }

      @Override
      public String tier() {
        return "counting interpreter";
      }
    };
  }

  private Runner counting(Machine machine, Measure measure) {
    Batch batch = machine.frame().batch();
    Program program = machine.program();
    IntFunction<List<Integer>> ids =
        Lanes.evaluator(
            batch, builder -> program.harness().identity(builder, program.entry().stage()));
    long[] perLane = new long[batch.capacity()];
    machine.observe(
        measure == Measure.UNDEFINED
            ? new Checker(machine, fault -> perLane[fault.lane()]++)
            : (in, action) -> {
              int[] active = machine.frame().lanes(Machine.ACTIVE);
              for (int lane = 0; in != null && lane < perLane.length; lane++) {
                perLane[lane] -= active[lane];
              }
            });
    return lanes -> {
      Arrays.fill(perLane, 0);
      machine.start(lanes);
      int[] shaded =
          IntStream.range(0, perLane.length)
              .filter(lane -> machine.isStarted(lane) && !machine.isHelper(lane))
              .toArray();
      while (machine.running()) {
        machine.step();
      }
      machine.finish();
      for (int lane : shaded) {
        add(ids.apply(lane), perLane[lane]);
      }
    };
  }

  private void add(List<Integer> id, long count) {
    width = Math.max(width, id.get(0) + 1);
    height = Math.max(height, id.get(1) + 1);
    int y = bottomUp ? height - 1 - id.get(1) : id.get(1);
    long[] row =
        rows.compute(
            y,
            (_, old) ->
                old == null
                    ? new long[width]
                    : old.length < width ? Arrays.copyOf(old, 2 * width) : old);
    row[id.get(0)] += count;
  }

  /** The count at a pixel, whose row counts from the top. */
  public long at(int x, int y) {
    long[] row = rows.get(y);
    return row == null || x >= row.length ? 0 : row[x];
  }

  /** The first pixel, row by row, that has the highest count. */
  public Choice peak() {
    long highest = highest();
    int index =
        IntStream.range(0, width * height)
            .filter(i -> at(i % width, i / width) == highest)
            .findFirst()
            .orElse(0);
    return Choice.pixel(index % width, index / width);
  }

  /** The highest count, which the picture shows as white. */
  public long highest() {
    return rows.values().stream().flatMapToLong(Arrays::stream).max().orElse(0);
  }

  /** Black for no count, then blue, red and yellow, up to white for the highest. */
  public Picture picture() {
    double highest = Math.max(1, highest());
    return Picture.ofArgb(
        width,
        height,
        IntStream.range(0, width * height)
            .map(i -> color(at(i % width, i / width) / highest))
            .toArray());
  }

  private static int color(double share) {
    double position = share * (RAMP.length - 1);
    int low = Math.min((int) position, RAMP.length - 2);
    int color = 0xff000000;
    for (int shift = 0; shift < 24; shift += 8) {
      int from = (RAMP[low] >> shift) & 0xff;
      int to = (RAMP[low + 1] >> shift) & 0xff;
      color |= (int) Math.round(from + (to - from) * (position - low)) << shift;
    }
    return color;
  }
}
