package dev.spirvana.raster.internal;

import dev.spirvana.batch.Region;

/**
 * Copies of the facets that waiting fragments belong to, where lanes can index them. See {@link
 * FragmentLanes#wordStride}.
 */
final class FacetStore {
  /** As many as a char can index. */
  static final int WORDS = 1 << Character.SIZE;

  /** With facets in columns, how many a row holds. It spreads the rows over the cache's sets. */
  static final int COLUMNS = 272;

  private final int[] words = new int[WORDS];
  private final Region region = Region.local(words);
  private int wordStride;
  private int next;

  /** Forgets all facets. */
  void reset(int stride) {
    wordStride = stride;
    next = 1;
  }

  Region region() {
    return region;
  }

  /** Where the next facet will be, which is never 0. */
  int next() {
    return next;
  }

  boolean hasRoom(int facetWords) {
    return wordStride == 1 ? next + facetWords <= WORDS : next < COLUMNS;
  }

  int add(Bin bin, int triangle) {
    int at = next;
    int from = triangle * bin.facetWords;
    if (wordStride == 1) {
      System.arraycopy(bin.facets, from, words, at, bin.facetWords);
      next += bin.facetWords;
    } else {
      int[] facets = bin.facets;
      for (int word = 0, count = bin.facetWords; word < count; word++) {
        words[at + word * COLUMNS] = facets[from + word];
      }
      next++;
    }
    words[at + Facet.ORDINAL * wordStride] += bin.firstPrimitive;
    return at;
  }

  int ordinal(int facet) {
    return words[facet + Facet.ORDINAL * wordStride];
  }

  int layer(int facet) {
    return words[facet + Facet.FLAGS * wordStride] >>> Facet.LAYER_SHIFT;
  }
}
