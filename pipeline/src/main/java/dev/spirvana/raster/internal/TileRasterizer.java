package dev.spirvana.raster.internal;

import dev.spirvana.jit.Sweep;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.resource.ImageView;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One thread's means to draw tiles: it traces their triangles in order, and queues the fragments.
 */
final class TileRasterizer {
  private final Tally tally = new Tally();
  private final FragmentQueue queue;
  private final DepthTester tester;
  private final DepthTester trimmer;
  private final Visibility visibility;
  private final Prefetch prefetch = new Prefetch();
  private final int[] spanEnds = new int[Spans.WORDS];
  private final Spans[] spans =
      IntStream.range(0, Framebuffer.MAX_SAMPLES)
          .mapToObj(sample -> new Spans(spanEnds, sample))
          .toArray(Spans[]::new);

  private final Quads quads;

  /** For each column of the tile, the samples whose spans start or end there, and those inside. */
  private final int[] flips = new int[Tiling.WIDTH + 1];

  private final int[] masks = new int[Tiling.WIDTH];
  private boolean testsFirst;
  private boolean trims;
  private int width;
  private SamplePattern pattern = SamplePattern.of(1);
  private boolean flat;
  private int layer;
  private int tileX;
  private int blockWidth;

  /** The columns that are being traced. */
  private int blockLeft;

  private int blockRight;
  private int tileTop;
  private int tileBottom;

  /** See {@link dev.spirvana.jit.Sweeper#Sweeper(boolean)}. */
  TileRasterizer(boolean eager) {
    queue = new FragmentQueue(tally, eager);
    tester = new DepthTester(tally, eager);
    trimmer = new DepthTester(tally, eager);
    visibility = new Visibility(queue, tester);
    quads = new Quads(spans, queue, tally);
  }

  void open(
      FragmentStage stage, Linked program, int view, boolean blocks, @Nullable History history) {
    blockWidth = blocks ? Tiling.BLOCK : Tiling.WIDTH;
    queue.open(stage, program, view, history);
    pattern = SamplePattern.of(stage.target().samples());
    layer = view;
    flat = stage.isFlat();
    width = stage.target().width();
    Sweep depthPass = stage.depthPass();
    testsFirst = stage.testsFirst();
    trims = depthPass != null && !testsFirst;
    if (depthPass != null) {
      ImageView depths = Objects.requireNonNull(stage.target().depthStencil());
      if (testsFirst) {
        visibility.open(tester.open(depthPass, depths, view, spanEnds), blockWidth);
      } else {
        trimmer.open(depthPass, depths, view, spanEnds);
      }
    }
  }

  void close(Tally total) {
    queue.close();
    if (testsFirst || trims) {
      (testsFirst ? tester : trimmer).close();
    }
    total.take(tally);
  }

  /** Draws a tile, after it has fetched that of each {@code prefetched} view. */
  void draw(
      List<Bin> bins, int count, Tiling tiling, int column, int row, List<ImageView> prefetched) {
    tileX = column * Tiling.WIDTH;
    blockLeft = tileX;
    blockRight = tileX + Tiling.WIDTH;
    int end = Math.min(width, blockRight);
    (testsFirst ? tester : trimmer).setColumns(tileX, end);
    queue.setColumns(tileX, end);
    tileTop = row << tiling.rowShift();
    tileBottom = (row + 1) << tiling.rowShift();
    for (int i = 0; i < prefetched.size(); i++) {
      prefetch.read(prefetched.get(i), layer, tileX, tileTop, tileBottom);
    }
    for (int i = 0; i < count; i++) {
      Bin bin = bins.get(i);
      int tile = bin.tile(column, row);
      if (tile >= 0) {
        drawAll(bin, bin.starts[tile], bin.starts[tile + 1]);
      }
    }
    visibility.shade();
  }

  private void drawAll(Bin bin, int from, int to) {
    prefetch.read(bin, from, to);
    for (int entry = from; entry < to; entry++) {
      int triangle = bin.entries[entry];
      if (testsFirst) {
        for (int sample = 0; sample < pattern.count(); sample++) {
          trace(bin, triangle, sample, spans[sample]);
        }
        visibility.add(spans, pattern.count(), bin, triangle);
      } else if (queue.layout().oneSpan() && pattern.count() == 1 && !trims && entry + 1 < to) {
        drawPair(bin, triangle, bin.entries[++entry]);
      } else {
        drawTriangle(bin, triangle);
      }
    }
  }

  private Spans trace(Bin bin, int triangle, int sample, Spans traced) {
    traced.trace(
        bin.outlines,
        triangle * Bin.OUTLINE_WORDS,
        blockLeft,
        blockRight,
        tileTop,
        tileBottom,
        pattern.x(sample),
        pattern.y(sample));
    if (trims) {
      trimmer.trim(bin, triangle, traced);
    }
    return traced;
  }

  /**
   * Draws two large triangles a row at a time. They mostly make a rectangle, whose images are then
   * read from end to end, and whose rows need no cut if nothing tells the two apart.
   */
  private void drawPair(Bin bin, int triangle, int next) {
    if (!queue.facets().hasRoom(2 * bin.facetWords)) {
      queue.restart();
    }
    Spans first = trace(bin, triangle, 0, spans[0]);
    Spans second = trace(bin, next, 0, spans[1]);
    int firstFacet = queue.facets().add(bin, triangle);
    int secondFacet = queue.facets().add(bin, next);
    boolean alike =
        flat && Facet.areLevel(bin.facets, triangle * bin.facetWords, next * bin.facetWords);
    for (int y = Math.min(first.top, second.top); y < Math.max(first.bottom, second.bottom); y++) {
      if (alike && first.meets(second, y)) {
        drawSpan(
            firstFacet,
            Math.min(first.left(y), second.left(y)),
            Math.max(first.right(y), second.right(y)),
            y);
        continue;
      }
      if (first.has(y)) {
        drawSpan(firstFacet, first.left(y), first.right(y), y);
      }
      if (second.has(y)) {
        drawSpan(secondFacet, second.left(y), second.right(y), y);
      }
    }
  }

  private void drawSpan(int facet, int left, int right, int y) {
    tally.fragments += right - left;
    queue.begin(facet, 0);
    queue.addSpan(left, right, y);
  }

  private void drawTriangle(Bin bin, int triangle) {
    if (!queue.facets().hasRoom(bin.facetWords)) {
      queue.restart();
    }
    int facet = queue.facets().add(bin, triangle);
    int outline = triangle * Bin.OUTLINE_WORDS;
    int end = Math.min(tileX + Tiling.WIDTH, Facet.x(bin.outlines[outline + Bin.LAST_PIXEL]) + 1);
    // No quad is cut.
    blockLeft = Math.max(tileX, Facet.x(bin.outlines[outline + Bin.FIRST_PIXEL]) & ~1);
    for (; blockLeft < end; blockLeft = blockRight) {
      blockRight = Math.min(end, blockLeft + blockWidth);
      drawBlock(bin, triangle, facet);
    }
    blockLeft = tileX;
    blockRight = tileX + Tiling.WIDTH;
  }

  private void drawBlock(Bin bin, int triangle, int facet) {
    int slots = queue.layout().slots();
    for (int first = 0; first < pattern.count(); first += slots) {
      queue.begin(facet, first);
      int top = tileBottom;
      int bottom = tileTop;
      for (int sample = first; sample < first + slots; sample++) {
        Spans traced = trace(bin, triangle, sample, spans[sample]);
        top = Math.min(top, traced.top);
        bottom = Math.max(bottom, traced.bottom);
      }
      if (queue.quads()) {
        for (int y = top & ~1; y < bottom; y += 2) {
          quads.draw(blockLeft, y, first, first + slots);
        }
      } else if (slots > 1) {
        for (int y = top; y < bottom; y++) {
          drawRow(y);
        }
      } else {
        tally.fragments += queue.addSpans(spans[first]);
      }
    }
  }

  /** Each sample's bit flips at the two ends of its span, so one sweep gives all the masks. */
  private void drawRow(int y) {
    int first = Tiling.WIDTH;
    int last = 0;
    for (int sample = 0; sample < pattern.count(); sample++) {
      Spans traced = spans[sample];
      int left = traced.left(y) - tileX;
      int right = traced.right(y) - tileX;
      if (traced.has(y) && left < right) {
        flips[left] ^= 1 << sample;
        flips[right] ^= 1 << sample;
        first = Math.min(first, left);
        last = Math.max(last, right);
      }
    }
    for (int x = first; x < last; x++) {
      int start = x;
      for (int mask = flips[x]; mask != 0; mask ^= flips[++x]) {
        flips[x] = 0;
        masks[x] = mask;
      }
      flips[x] = 0;
      tally.fragments += x - start;
      queue.addSpan(tileX + start, tileX + x, y, masks);
    }
  }
}
