package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.device.Prepared;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gathers fragments into the lanes of a batch, and runs it when it is full. See {@link
 * FragmentLanes}.
 */
final class FragmentQueue {
  private static final int LANES = FragmentLanes.LANES;
  private static final int FACET_WORDS = 1 << 16;
  private static final int CHUNK = 8;
  private static final Staging.Target[] NO_TARGETS = {};

  /**
   * Copies of the facets that waiting fragments belong to, side by side so that lanes can index
   * them.
   */
  private final int[] facets = new int[FACET_WORDS];

  private final int[] report = new int[2 * LANES];
  private final Region facetRegion = Region.local(facets);
  private final Region reportRegion = Region.local(report);
  private final Staging staging = new Staging();
  private final Tally tally;

  /** The inputs of the batch, with room for {@link #fill} to overrun. */
  private final int[] pixels = new int[LANES + CHUNK];

  private final int[] owners = new int[LANES + CHUNK];
  private final int[] coverage = new int[LANES + CHUNK];
  private final int[] samples = new int[LANES + CHUNK];

  /**
   * For each pixel of the tile, the last batch that held it. Two fragments of a pixel never share
   * one.
   */
  private final int[] stamps = Visibility.newTile();

  private int stamp = 1;

  private Prepared.@Nullable Lease lease;
  private @Nullable History history;
  private FragmentLanes layout = new FragmentLanes(false, false, 1, false, false);
  private boolean reports;
  private boolean writesColor;
  private Staging.Target[] targets = NO_TARGETS;
  private int count;
  private int nextFacet;

  FragmentQueue(Tally tally) {
    this.tally = tally;
  }

  void open(FragmentStage stage, Linked program, int view, @Nullable History watcher) {
    FragmentHarness harness = (FragmentHarness) program.program().harness();
    Prepared.Lease opened = program.lease();
    Batch batch = opened.batch();
    targets = stage.targets();
    for (Staging.Target target : targets) {
      batch.setRegion(
          target.region(),
          harness.layout().staged()
              ? staging.rows(target)
              : Region.of(target.view().image().words()));
    }
    batch.setRegion(FragmentLanes.FACETS, facetRegion);
    batch.setRegion(FragmentLanes.REPORT, reportRegion);
    batch.parameters()[FragmentLanes.VIEW] = view;
    lease = opened;
    history = watcher;
    layout = harness.layout();
    reports = harness.reports();
    writesColor = !harness.colors().isEmpty();
    restart();
  }

  void close() {
    Objects.requireNonNull(lease).close();
    lease = null;
    targets = NO_TARGETS;
    history = null;
  }

  FragmentLanes layout() {
    return layout;
  }

  boolean quads() {
    return layout.quads();
  }

  boolean writesColor() {
    return writesColor;
  }

  /** Runs what waits, and forgets all facets. */
  void restart() {
    flush();
    nextFacet = layout.mixed() ? 1 : 0;
  }

  boolean hasRoom(int facetWords) {
    return layout.mixed() ? nextFacet + facetWords <= FACET_WORDS : nextFacet == 0;
  }

  /** Where the next facet will be. In mixed batches, that is never 0. */
  int nextFacet() {
    return nextFacet;
  }

  int addFacet(Bin bin, int triangle) {
    int at = nextFacet;
    System.arraycopy(bin.facets, triangle * bin.facetWords, facets, at, bin.facetWords);
    facets[at + Facet.ORDINAL] += bin.firstPrimitive;
    nextFacet += bin.facetWords;
    return at;
  }

  /** Adds pixels of a row that all have the same coverage. */
  void addSpan(int from, int to, int y, int facet, int sample, int mask) {
    for (int x = from, length; x < to; x += length) {
      length = Math.min(to - x, LANES - count);
      if (layout.mixed()) {
        length = claim(Visibility.index(x, y), length);
        fill(owners, length, facet);
      }
      fill(pixels, length, FragmentLanes.encode(x, y, count));
      if (layout.samples() > 1) {
        fill(coverage, length, mask);
        fill(samples, length, sample);
      }
      count += length;
      if (layout.staged()) {
        staging.addSpan(x, y, count);
      }
      if (count == LANES || length == 0) {
        flush();
      }
    }
  }

  /**
   * Sets the next lanes, and a few more: most spans are too short for the set-up of Arrays.fill.
   */
  private void fill(int[] input, int length, int value) {
    if (length > LANES / 2) {
      Arrays.fill(input, count, count + length, value);
      return;
    }
    for (int lane = count, end = lane + length; lane < end; lane += CHUNK) {
      input[lane] = input[lane + 1] = input[lane + 2] = input[lane + 3] = value;
      input[lane + 4] = input[lane + 5] = input[lane + 6] = input[lane + 7] = value;
    }
  }

  /** Marks pixels as in this batch, up to the first that already is, and says how many they are. */
  private int claim(int first, int length) {
    int i = 0;
    while (i != length && stamps[first + i] != stamp) {
      stamps[first + i++] = stamp;
    }
    return i;
  }

  /** Adds the pixels of a row that have an owner. None of them is in the batch yet. */
  void addOwned(int[] tile, int first, int x, int y, int length) {
    for (int done = 0; done < length; ) {
      // Each pixel is written to the next lane, and only one with an owner moves on from it.
      int end = Math.min(length, done + LANES - count);
      int lane = count;
      for (int pixel = FragmentLanes.encode(x, y, 0); done < end; done++) {
        int owner = tile[first + done];
        owners[lane] = owner;
        pixels[lane] = pixel + done - lane;
        lane += -owner >>> 31;
      }
      count = lane;
      if (count == LANES) {
        flush();
      }
    }
  }

  /**
   * Makes room for a quad, of which these pixels are covered, by running the batch if it holds one
   * of them.
   */
  void claimQuad(int x, int y, int a, int b, int c, int d) {
    if (layout.mixed()) {
      int upper = Visibility.index(x, y);
      int lower = Visibility.index(x, y + 1);
      if (holds(upper, a) || holds(upper + 1, b) || holds(lower, c) || holds(lower + 1, d)) {
        flush();
      }
      mark(upper, a);
      mark(upper + 1, b);
      mark(lower, c);
      mark(lower + 1, d);
    }
  }

  private boolean holds(int pixel, int mask) {
    return mask != 0 && stamps[pixel] == stamp;
  }

  private void mark(int pixel, int mask) {
    stamps[pixel] = mask != 0 ? stamp : stamps[pixel];
  }

  /** Adds four pixels, each with its coverage. */
  void addQuad(int x, int y, int facet, int sample, int a, int b, int c, int d) {
    int upper = FragmentLanes.encode(x, y, count);
    int lower = FragmentLanes.encode(x, y + 1, count + 2);
    addLane(upper, facet, sample, a);
    addLane(upper, facet, sample, b);
    addLane(lower, facet, sample, c);
    addLane(lower, facet, sample, d);
    if (count == LANES) {
      flush();
    }
  }

  private void addLane(int pixel, int facet, int sample, int mask) {
    pixels[count] = pixel;
    owners[count] = facet;
    samples[count] = sample;
    coverage[count++] = mask;
  }

  private void copyInputs(Batch batch) {
    batch.parameters()[FragmentLanes.USED] = count;
    System.arraycopy(pixels, 0, batch.input(FragmentLanes.PIXEL), 0, count);
    if (layout.mixed()) {
      System.arraycopy(owners, 0, batch.input(FragmentLanes.FACET), 0, count);
    }
    if (layout.masked()) {
      System.arraycopy(coverage, 0, batch.input(FragmentLanes.COVERAGE), 0, count);
      System.arraycopy(samples, 0, batch.input(FragmentLanes.SAMPLE), 0, count);
    }
  }

  void flush() {
    if (count == 0) {
      return;
    }
    Prepared.Lease running = Objects.requireNonNull(lease);
    Batch batch = running.batch();
    copyInputs(batch);
    int layer = facets[Facet.FLAGS] >>> Facet.LAYER_SHIFT;
    Staging.Target[] staged = layout.staged() ? targets : NO_TARGETS;
    staging.load(staged, layer);
    int watched = history == null ? -1 : history.announce(batch, layout, count, facets);
    running.run(count);
    staging.store(staged, layer);
    if (history != null && watched >= 0) {
      history.record(report[watched], Float.intBitsToFloat(report[LANES + watched]));
    }
    if (reports) {
      int sum = 0;
      for (int lane = 0; lane < count; lane++) {
        sum += report[lane];
      }
      tally.addFates(sum);
    }
    count = 0;
    if (++stamp == 0) {
      Arrays.fill(stamps, 0);
      stamp = 1;
    }
  }
}
