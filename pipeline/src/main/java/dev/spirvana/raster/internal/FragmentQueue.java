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

  /** As many as a char can index. */
  static final int FACET_WORDS = 1 << Character.SIZE;

  private static final int CHUNK = 8;
  private static final Staging.Target[] NO_TARGETS = {};
  private static final int[] NO_MASKS = {};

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
  private final int[] stamps = new int[Visibility.PIXELS];

  private int stamp = 1;

  private Prepared.@Nullable Lease lease;
  private @Nullable History history;
  private FragmentLanes layout =
      new FragmentLanes(FragmentLanes.Packing.FACET, false, 1, false, false);
  private boolean reports;
  private boolean writesColor;
  private Staging.Target[] targets = NO_TARGETS;
  private int count;
  private int nextFacet;

  /** See {@link #begin}. */
  private int currentFacet;

  private int currentSample;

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
              ? staging.rows(target, harness.layout().slots())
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
    nextFacet = 1;
  }

  boolean hasRoom(int facetWords) {
    return nextFacet + facetWords <= FACET_WORDS;
  }

  /** Where the next facet will be, which is never 0. */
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

  /**
   * Says whose fragments come next, which ends a batch that is not mixed.
   *
   * @param sample the one that they stand for, or else 0
   */
  void begin(int facet, int sample) {
    if (!layout.mixed()) {
      flush();
    }
    currentFacet = facet;
    currentSample = sample;
  }

  /**
   * Adds pixels of a row.
   *
   * @param masks the coverage of each column of the tile, for lanes that hold several samples
   */
  void addSpan(int from, int to, int y, int[] masks) {
    for (int x = from, length; x < to; x += length) {
      length = Math.min(to - x, LANES - count);
      if (layout.mixed()) {
        length = claim(Visibility.index(x, y), length);
        fill(owners, length, currentFacet);
      }
      fill(pixels, layout.oneSpan() ? 1 : length, FragmentLanes.encode(x, y, count));
      if (layout.perSample()) {
        fill(coverage, length, Coverage.bit(currentSample, layout.samples()));
        fill(samples, length, currentSample);
      } else if (layout.samples() > 1) {
        System.arraycopy(masks, x % Tiling.WIDTH, coverage, count, length);
      }
      count += length;
      if (layout.staged()) {
        staging.addSpan(x, y, count);
      }
      if (count == LANES || length == 0 || layout.oneSpan()) {
        flush();
      }
    }
  }

  /** Adds pixels of a row, for lanes that hold one sample. */
  void addSpan(int from, int to, int y) {
    addSpan(from, to, y, NO_MASKS);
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
  void addOwned(char[] tile, int first, int x, int y, int length) {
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

  /** Adds some samples of a pixel to a mixed batch, which holds none of them yet. */
  void addPixel(int x, int y, int facet, int mask) {
    pixels[count] = FragmentLanes.encode(x, y, count);
    owners[count] = facet;
    coverage[count++] = mask;
    if (count == LANES) {
      flush();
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
  void addQuad(int x, int y, int a, int b, int c, int d) {
    int lane = count;
    pixels[lane] = pixels[lane + 1] = FragmentLanes.encode(x, y, lane);
    pixels[lane + 2] = pixels[lane + 3] = FragmentLanes.encode(x, y + 1, lane + 2);
    coverage[lane] = a;
    coverage[lane + 1] = b;
    coverage[lane + 2] = c;
    coverage[lane + 3] = d;
    if (layout.mixed()) {
      owners[lane] = owners[lane + 1] = owners[lane + 2] = owners[lane + 3] = currentFacet;
    }
    if (layout.perSample()) {
      samples[lane] = samples[lane + 1] = samples[lane + 2] = samples[lane + 3] = currentSample;
    }
    count = lane + 4;
    if (count == LANES) {
      flush();
    }
  }

  private void copyInputs(Batch batch) {
    batch.parameters()[FragmentLanes.USED] = count;
    batch.parameters()[FragmentLanes.ONLY_FACET] = currentFacet;
    batch.parameters()[FragmentLanes.ONLY_PIXEL] = pixels[0];
    if (!layout.oneSpan()) {
      System.arraycopy(pixels, 0, batch.input(FragmentLanes.PIXEL), 0, count);
    }
    if (layout.mixed()) {
      System.arraycopy(owners, 0, batch.input(FragmentLanes.FACET), 0, count);
    }
    if (layout.masked()) {
      System.arraycopy(coverage, 0, batch.input(FragmentLanes.COVERAGE), 0, count);
    }
    if (layout.perSample()) {
      System.arraycopy(samples, 0, batch.input(FragmentLanes.SAMPLE), 0, count);
    }
  }

  private void flush() {
    if (count == 0) {
      return;
    }
    Prepared.Lease running = Objects.requireNonNull(lease);
    Batch batch = running.batch();
    copyInputs(batch);
    int layer = facets[currentFacet + Facet.FLAGS] >>> Facet.LAYER_SHIFT;
    Staging.Target[] staged = layout.staged() ? targets : NO_TARGETS;
    staging.load(staged, layer, currentSample, layout.slots());
    int watched = history == null ? -1 : history.announce(batch, layout, count, facets);
    running.run(count);
    staging.store(staged, layer, currentSample, layout.slots());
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
