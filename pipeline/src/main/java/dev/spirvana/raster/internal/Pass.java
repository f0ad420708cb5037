package dev.spirvana.raster.internal;

import dev.spirvana.device.Device;
import dev.spirvana.device.internal.Pool;
import dev.spirvana.jit.Jit;
import dev.spirvana.raster.Probe;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call's draws into one view: waves of jobs, each followed by the tiles that it touched. */
final class Pass {
  private static final int NOMINAL_THREADS = 4;

  private static final int MAX_JOBS_PER_WAVE = 64;

  /** What the facets of one wave should take, in words. */
  private static final int WAVE_WORDS = 1 << 21;

  /** Triangles with fewer pixels than this, on average, share batches. */
  private static final int SMALL_AREA = 192;

  /** Triangles with fewer pixels than this, on average, have spans too short to stream. */
  private static final int SCATTERED_AREA = 1 << 14;

  /** Triangles with so many pixels have spans that are long enough for batches of their own. */
  private static final int LARGE_AREA = 1 << 18;

  private static final int LONG_SPAN = 512;

  /** Waking another thread costs more than so many pixels. */
  private static final int SERIAL_AREA = 2048;

  private static final Pool<List<Bin>> BINS = new Pool<>(ArrayList::new);
  private static final Pool<TileRasterizer> RASTERIZERS =
      new Pool<>(() -> new TileRasterizer(false));
  private static final Pool<TileRasterizer> EAGER_RASTERIZERS =
      new Pool<>(() -> new TileRasterizer(true));

  private final Device device;
  private final FragmentStage stage;
  private Tiling tiling;
  private final int view;
  private final Tally tally;
  private final @Nullable Probe probe;
  private final @Nullable History history;
  private final List<Bin> bins = BINS.take();

  Pass(
      Device device,
      FragmentStage stage,
      long primitives,
      int view,
      Tally tally,
      @Nullable Probe probe) {
    this.device = device;
    this.stage = stage;
    // Tiles decide which fragments share a subgroup, which must not depend on the threads.
    this.tiling =
        Tiling.of(
            stage.target(), primitives, stage.seesTiles() ? NOMINAL_THREADS : device.threads());
    this.view = view;
    this.tally = tally;
    this.probe = probe;
    boolean watched =
        probe != null
            && probe.target() instanceof Probe.Pixel pixel
            && (stage.target().viewMask() == 0 || pixel.layer() == view);
    this.history = probe != null && watched ? new History(probe, stage.target()) : null;
  }

  void draw(FrontEnd front, SetupPlan plan, Draws draws) {
    long jobs = (draws.primitives() + front.primitivesPerJob() - 1) / front.primitivesPerJob();
    int most =
        Math.max(
            1,
            Math.min(
                MAX_JOBS_PER_WAVE, WAVE_WORDS / (stage.facetWords() * front.primitivesPerJob())));
    int size = front.amplifies() ? Math.min(most, 2) : most;
    for (long first = 0; first < jobs; ) {
      int count = (int) Math.min(size, jobs - first);
      if (jobs == 1) {
        runOnlyJob(front, plan, draws);
      } else {
        runJobs(front, plan, draws, first, count);
      }
      long words = (long) stage.facetWords() * rasterize(count);
      first += count;
      // How much a job gives is only known once some have run.
      size =
          front.amplifies()
              ? (int)
                  Math.max(
                      1,
                      Math.min(Math.min(most, 2L * count), (long) WAVE_WORDS * count / (words + 1)))
              : most;
    }
    BINS.give(bins);
  }

  /** Draws one facet over a box. */
  void fill(int[] facet, Box box) {
    resetBins(1);
    Bin bin = bins.get(0);
    int far = 2 * (Image.MAX_EXTENT + 1) * Corner.PIXEL;
    if (history != null) {
      history.noteOutline(new int[] {0, 0, far, 0, 0, far}, box);
      history.addPrimitive(Probe.Outcome.NOT_COVERED, false);
    }
    if (bin.add(0, 0, far, 0, 0, far, box)) {
      System.arraycopy(facet, 0, bin.facets, 0, facet.length);
    }
    bin.countPrimitive(Probe.Outcome.NOT_COVERED);
    bin.sort(tiling);
    rasterize(1);
    BINS.give(bins);
  }

  private FragmentLanes.Packing packing(int triangles, long area) {
    if ((stage.testsFirst() && stage.harness().layout().masked())
        || (triangles > 2 && area < (long) SMALL_AREA * triangles)) {
      return FragmentLanes.Packing.MIXED;
    }
    // Two triangles cut each row in two, unless nothing tells them apart.
    int span = stage.target().width() / (stage.isFlat() || triangles == 1 ? 1 : 2);
    boolean longSpans = area >= (long) LARGE_AREA * triangles && span >= LONG_SPAN;
    return longSpans
            && probe == null
            && !stage.seesTiles()
            && !stage.testsFirst()
            && !stage.variant(FragmentLanes.Packing.SPAN).executable().scattersLoads()
        ? FragmentLanes.Packing.SPAN
        : FragmentLanes.Packing.FACET;
  }

  private void resetBins(int count) {
    while (bins.size() < count) {
      bins.add(new Bin());
    }
    for (int i = 0; i < count; i++) {
      bins.get(i).reset(stage.facetWords(), stage.target().samples());
    }
  }

  /** If it is too small to share between threads, low tiles would only cut its batches short. */
  private void runOnlyJob(FrontEnd front, SetupPlan plan, Draws draws) {
    resetBins(1);
    Bin bin = bins.get(0);
    front.run(draws, 0, view, probe, new PrimitiveSetup(plan, bin, view, history));
    if (bin.area < SERIAL_AREA && !stage.seesTiles()) {
      tiling = Tiling.HIGHEST;
    }
    bin.sort(tiling);
  }

  private void runJobs(FrontEnd front, SetupPlan plan, Draws draws, long first, int count) {
    resetBins(count);
    int perTask = probe == null ? 1 : count;
    device.parallel(
        count / perTask,
        tasks -> {
          PrimitiveSetup setup = new PrimitiveSetup(plan, bins.get(0), view, history);
          for (long task = tasks.next(); task >= 0; task = tasks.next()) {
            for (int job = (int) task * perTask; job < (task + 1) * perTask; job++) {
              setup.writeTo(bins.get(job));
              front.run(draws, first + job, view, probe, setup);
              bins.get(job).sort(tiling);
            }
          }
        });
  }

  /** Draws the first {@code count} bins, and says how many triangles they held. */
  private int rasterize(int count) {
    int left = Integer.MAX_VALUE;
    int top = Integer.MAX_VALUE;
    int right = 0;
    int bottom = 0;
    int triangles = 0;
    int primitives = 0;
    long area = 0;
    for (int i = 0; i < count; i++) {
      Bin bin = bins.get(i);
      bin.firstPrimitive = primitives;
      primitives += bin.primitives;
      tally.add(bin);
      triangles += bin.count;
      area += bin.area;
      left = Math.min(left, bin.firstColumn);
      top = Math.min(top, bin.firstRow);
      right = Math.max(right, bin.lastColumn + 1);
      bottom = Math.max(bottom, bin.lastRow + 1);
    }
    if (triangles > 0) {
      Linked program = stage.variant(packing(triangles, area));
      program.executable().expect(area);
      if (history != null) {
        history.setProgram(program.program());
      }
      Box tiles = new Box(left, top, right, bottom);
      boolean scattered = area >= pixels(tiles) && area < (long) SCATTERED_AREA * triangles;
      drawTiles(
          program,
          count,
          tiles,
          scattered ? stage.read() : List.of(),
          area >= SERIAL_AREA && probe == null && stage.suitsBlocks(program),
          probe != null || area < SERIAL_AREA);
    }
    if (history != null) {
      history.endWave();
    }
    return triangles;
  }

  private long pixels(Box tiles) {
    long width = Math.min((tiles.right() - tiles.left()) * Tiling.WIDTH, stage.target().width());
    return (width * (tiles.bottom() - tiles.top())) << tiling.rowShift();
  }

  private void drawTiles(
      Linked program,
      int count,
      Box tiles,
      List<ImageView> prefetched,
      boolean blocks,
      boolean serial) {
    int columns = tiles.right() - tiles.left();
    int total = columns * (tiles.bottom() - tiles.top());
    int perTask = serial ? total : 1;
    Pool<TileRasterizer> pool =
        device.engine().equals(Jit.eager()) ? EAGER_RASTERIZERS : RASTERIZERS;
    device.parallel(
        total / perTask,
        tasks -> {
          TileRasterizer rasterizer = pool.take();
          rasterizer.open(stage, program, view, blocks, history);
          for (long task = tasks.next(); task >= 0; task = tasks.next()) {
            for (int tile = (int) task * perTask; tile < (task + 1) * perTask; tile++) {
              rasterizer.draw(
                  bins,
                  count,
                  tiling,
                  tiles.left() + tile % columns,
                  tiles.top() + tile / columns,
                  prefetched);
            }
          }
          rasterizer.close(tally);
          pool.give(rasterizer);
        });
  }
}
