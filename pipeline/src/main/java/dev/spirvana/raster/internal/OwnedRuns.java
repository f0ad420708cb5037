package dev.spirvana.raster.internal;

import dev.spirvana.device.internal.Pool;
import java.util.Arrays;

/**
 * A tile's visible pixels as runs, listed by facet, so that large ones get batches of their own.
 */
final class OwnedRuns {
  /** A run is its {@linkplain Facet#pack first pixel}, its length and the facet's run before it. */
  private static final int RUN_WORDS = 3;

  /** No facet is smaller than this, so its place over this is a number of its own. */
  private static final int LEAST_FACET = Integer.highestOneBit(Facet.VARYINGS);

  private static final int MOST_FACETS = FacetStore.WORDS / LEAST_FACET;

  /** By a facet's number, where its last run ends; 0 if it has none. */
  private final int[] lasts = new int[MOST_FACETS];

  /** The facets that have runs. */
  private final int[] facets = new int[MOST_FACETS];

  private int facetCount;
  private int[] runs = {};
  private int end;

  /** Adds the pixels of a row that have an owner. */
  void addRow(int[] owners, int first, int x, int y, int length) {
    for (int at = first, next; at < first + length; at = next) {
      int change = Arrays.mismatch(owners, at, first + length - 1, owners, at + 1, first + length);
      next = change < 0 ? first + length : at + change + 1;
      if (owners[at] != 0) {
        add(owners[at], Facet.pack(x + at - first, y), next - at);
      }
    }
  }

  private void add(int facet, int pixel, int length) {
    int before = lasts[facet / LEAST_FACET];
    if (before == 0) {
      facets[facetCount++] = facet;
    }
    if (end + RUN_WORDS > runs.length) {
      runs = Pool.grow(runs, end + RUN_WORDS);
    }
    runs[end++] = pixel;
    runs[end++] = length;
    runs[end++] = before;
    lasts[facet / LEAST_FACET] = end;
  }

  /** Queues all runs, one facet after another, and forgets them. */
  void drain(FragmentQueue queue) {
    for (int i = 0; i < facetCount; i++) {
      queue.begin(facets[i], 0);
      for (int at = lasts[facets[i] / LEAST_FACET]; at != 0; at = runs[at - 1]) {
        int pixel = runs[at - RUN_WORDS];
        queue.addSpan(Facet.x(pixel), Facet.x(pixel) + runs[at - 2], Facet.y(pixel));
      }
      lasts[facets[i] / LEAST_FACET] = 0;
    }
    facetCount = 0;
    end = 0;
  }
}
