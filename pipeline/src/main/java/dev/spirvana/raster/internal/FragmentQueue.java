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
  private static final Staging.Target[] NO_TARGETS = {};
  private static final int[] NONE = {};

  private final FacetStore facets = new FacetStore();
  private final int[] report = new int[2 * FragmentLanes.MOST];
  private final Region reportRegion = Region.local(report);
  private final Occupancy held = new Occupancy();
  private final Tally tally;

  /** Spans wait as runs of lanes. Quads and single pixels go straight into the batch's inputs. */
  private final LaneRuns spans;

  private final LaneRuns spanFacets;
  private final Staging staging;
  private int[] pixels = NONE;
  private int[] owners = NONE;
  private int[] coverage = NONE;
  private int[] samples = NONE;

  private Prepared.@Nullable Lease lease;
  private @Nullable History history;
  private FragmentLanes layout =
      new FragmentLanes(
          FragmentLanes.Packing.FACET, FragmentLanes.MOST, false, false, 1, false, false);
  private boolean reports;
  private boolean writesColor;
  private Staging.Target[] targets = NO_TARGETS;
  private int count;

  /** See {@link #begin}. */
  private int currentFacet;

  private int currentSample;

  FragmentQueue(Tally tally, boolean eager) {
    this.tally = tally;
    this.spans = new LaneRuns(eager);
    this.spanFacets = new LaneRuns(eager);
    this.staging = new Staging(spans);
  }

  void open(FragmentStage stage, Linked program, int view, @Nullable History watcher) {
    FragmentHarness harness = (FragmentHarness) program.program().harness();
    Prepared.Lease opened = program.lease();
    Batch batch = opened.batch();
    layout = harness.layout();
    targets = layout.staged() ? stage.targets() : NO_TARGETS;
    for (Staging.Target target : stage.targets()) {
      batch.setRegion(
          target.region(), layout.staged() ? staging.rows(target, layout.slots()) : target.whole());
    }
    batch.setRegion(FragmentLanes.FACETS, facets.region());
    batch.setRegion(FragmentLanes.REPORT, reportRegion);
    batch.parameters()[FragmentLanes.VIEW] = view;
    pixels = batch.input(FragmentLanes.PIXEL);
    owners = layout.mixed() ? batch.input(FragmentLanes.FACET) : NONE;
    coverage = layout.masked() ? batch.input(FragmentLanes.COVERAGE) : NONE;
    samples = layout.perSample() ? batch.input(FragmentLanes.SAMPLE) : NONE;
    lease = opened;
    history = watcher;
    reports = harness.reports();
    writesColor = !harness.colors().isEmpty();
    restart();
  }

  void close() {
    Objects.requireNonNull(lease).close();
    staging.release();
    lease = null;
    targets = NO_TARGETS;
    history = null;
  }

  /** The columns of the tile, which no other thread draws to. */
  void setColumns(int left, int right) {
    staging.setColumns(left, right);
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

  FacetStore facets() {
    return facets;
  }

  /** Runs what waits, and forgets all facets. */
  void restart() {
    flush();
    facets.reset(layout.wordStride());
  }

  /**
   * Says whose fragments come next, and ends a batch that is not mixed if they are others.
   *
   * @param sample the one that they stand for, or else 0
   */
  void begin(int facet, int sample) {
    if (!layout.mixed() && (facet != currentFacet || sample != currentSample)) {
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
      length = Math.min(to - x, room(x, y));
      if (layout.masked()) {
        cover(x, length, masks);
      }
      append(x, y, length);
      endFacetRun();
      if (count == layout.capacity() || length == 0 || layout.oneSpan()) {
        flush();
      }
    }
  }

  /** Adds pixels of a row, for lanes that hold one sample. */
  void addSpan(int from, int to, int y) {
    addSpan(from, to, y, NONE);
  }

  /**
   * Adds a triangle's spans, for lanes that hold one sample, and says how many pixels they have.
   */
  int addSpans(Spans traced) {
    int added = 0;
    for (int y = traced.top; y < traced.bottom; y++) {
      if (!layout.masked() && !layout.oneSpan()) {
        int before = count;
        y = appendWhole(traced, y);
        added += count - before;
      }
      if (y < traced.bottom) {
        added += traced.right(y) - traced.left(y);
        addSpan(traced.left(y), traced.right(y), y);
      }
    }
    return added;
  }

  /** Gives the first row that may end the batch. With no call in it, this loop is much quicker. */
  private int appendWhole(Spans traced, int first) {
    int y = first;
    for (long rows = traced.rowsFrom(first); rows != 0; rows >>>= 1, y++) {
      int x = traced.left(y);
      int length = traced.right(y) - x;
      if (length >= room(x, y)) {
        break;
      }
      append(x, y, length);
    }
    endFacetRun();
    return y;
  }

  /** How many pixels from one on may join the batch at once. */
  private int room(int x, int y) {
    int lanes = layout.capacity() - count;
    return layout.mixed() ? Math.min(lanes, held.free(x, y)) : lanes;
  }

  private void append(int x, int y, int length) {
    if (length > 0) {
      if (layout.mixed()) {
        held.add(x, y, Occupancy.run(length));
      }
      spans.add(FragmentLanes.encode(x, y, count), count + length);
      count += length;
    }
  }

  /** The lanes that have no facet yet get the current one. */
  private void endFacetRun() {
    if (layout.mixed()) {
      spanFacets.extend(currentFacet, count);
    }
  }

  private void cover(int x, int length, int[] masks) {
    if (layout.perSample()) {
      Arrays.fill(coverage, count, count + length, Coverage.bit(currentSample, layout.samples()));
      Arrays.fill(samples, count, count + length, currentSample);
    } else {
      System.arraycopy(masks, x % Tiling.WIDTH, coverage, count, length);
    }
  }

  /** Adds the pixels of a row that have an owner. None of them is in the batch yet. */
  void addOwned(int[] tile, int first, int x, int y, int length) {
    for (int done = 0; done < length; ) {
      // Each pixel is written to the next lane, and only one with an owner moves on from it.
      int end = Math.min(length, done + layout.capacity() - count);
      int lane = count;
      for (int pixel = FragmentLanes.encode(x, y, 0); done < end; done++) {
        int owner = tile[first + done];
        owners[lane] = owner;
        pixels[lane] = pixel + done - lane;
        lane += -owner >>> 31;
      }
      count = lane;
      flushIfFull();
    }
  }

  /** Adds some samples of a pixel to a mixed batch, which holds none of them yet. */
  void addPixel(int x, int y, int facet, int mask) {
    pixels[count] = FragmentLanes.encode(x, y, count);
    owners[count] = facet;
    coverage[count++] = mask;
    flushIfFull();
  }

  /** Like {@link #addQuads}, but a mixed batch that holds a covered pixel already is run first. */
  void claimQuads(int from, int to, int y, int a, int b, int c, int d) {
    if (!layout.mixed()) {
      addQuads(from, to, y, a, b, c, d);
      return;
    }
    long upper = (a != 0 ? 1 : 0) | (b != 0 ? 2 : 0);
    long lower = (c != 0 ? 1 : 0) | (d != 0 ? 2 : 0);
    for (int x = from; x < to; x += 2) {
      if (held.holdsAny(x, y, upper, lower)) {
        flush();
      }
      held.addRows(x, y, upper, lower);
      addQuads(x, x + 2, y, a, b, c, d);
    }
  }

  /**
   * Adds the quads in which two rows cover a pixel, unless the batch might have to run first.
   *
   * @param upper a bit for each pixel from {@code x} on, within {@link Occupancy#REACH}
   */
  boolean tryClaimQuads(int x, int y, long upper, long lower) {
    int width = Long.SIZE - Long.numberOfLeadingZeros(upper | lower);
    if (count + 2 * (width + 1) >= layout.capacity()) {
      return false;
    }
    if (layout.mixed()) {
      if (held.holdsAny(x, y, upper, lower)) {
        return false;
      }
      held.addRows(x, y, upper, lower);
    }
    int lane = count;
    for (int at = x; (upper | lower) != 0; upper >>>= 2, lower >>>= 2, at += 2) {
      int top = (int) upper;
      int bottom = (int) lower;
      setQuad(lane, at, y, -(top & 1), top << 30 >> 31, -(bottom & 1), bottom << 30 >> 31);
      // The next quad overwrites one that covers nothing.
      lane += (((top | bottom) & 3) + 3) & 4;
    }
    count = lane;
    endFacetRun();
    return true;
  }

  private void setQuad(int lane, int x, int y, int a, int b, int c, int d) {
    pixels[lane] = pixels[lane + 1] = FragmentLanes.encode(x, y, lane);
    pixels[lane + 2] = pixels[lane + 3] = FragmentLanes.encode(x, y + 1, lane + 2);
    coverage[lane] = a;
    coverage[lane + 1] = b;
    coverage[lane + 2] = c;
    coverage[lane + 3] = d;
  }

  /** Adds the quads of two rows from one column to before another, all with the same coverage. */
  void addQuads(int from, int to, int y, int a, int b, int c, int d) {
    for (int x = from; x < to; ) {
      int end = Math.min(layout.capacity(), count + 2 * (to - x));
      for (int lane = count; lane < end; lane += 4, x += 2) {
        setQuad(lane, x, y, a, b, c, d);
      }
      if (layout.perSample()) {
        Arrays.fill(samples, count, end, currentSample);
      }
      count = end;
      endFacetRun();
      flushIfFull();
    }
  }

  private void flushIfFull() {
    if (count == layout.capacity()) {
      flush();
    }
  }

  private void completeInputs(Batch batch) {
    batch.parameters()[FragmentLanes.USED] = count;
    batch.parameters()[FragmentLanes.ONLY_FACET] = currentFacet;
    if (layout.oneSpan()) {
      batch.parameters()[FragmentLanes.ONLY_PIXEL] = spans.value(0);
    } else {
      spans.expand(pixels);
      spanFacets.expand(owners);
    }
  }

  private void flush() {
    if (count == 0) {
      return;
    }
    Prepared.Lease running = Objects.requireNonNull(lease);
    completeInputs(running.batch());
    int layer = facets.layer(currentFacet);
    staging.load(targets, layer, currentSample, layout.slots());
    int watched = history == null ? -1 : history.announce(running.batch(), layout, count, facets);
    running.run(count);
    staging.store(targets, layer, currentSample, layout.slots());
    if (history != null && watched >= 0) {
      history.record(report[watched], Float.intBitsToFloat(report[FragmentLanes.MOST + watched]));
    }
    if (reports) {
      tally.addFates(report, count);
    }
    count = 0;
    spans.clear();
    spanFacets.clear();
    held.clear();
  }
}
