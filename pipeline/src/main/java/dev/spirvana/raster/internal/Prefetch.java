package dev.spirvana.raster.internal;

import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;

/**
 * Brings a tile and its triangles into the cache. Memory gives whole rows many times faster than it
 * does the spans of scattered triangles.
 */
final class Prefetch {
  private static final int LINE_WORDS = 16;

  /** Keeps the compiler from dropping the reads. */
  @SuppressWarnings("UnusedVariable")
  private int sum;

  /**
   * Reads the triangles of some of a bin's entries. These reads overlap, as those of drawing
   * cannot.
   */
  void read(Bin bin, int from, int to) {
    int read = 0;
    for (int entry = from; entry < to; entry++) {
      int triangle = bin.entries[entry];
      int facet = triangle * bin.facetWords;
      read +=
          bin.outlines[triangle * Bin.OUTLINE_WORDS]
              + bin.facets[facet]
              + bin.facets[facet + bin.facetWords / 2]
              + bin.facets[facet + bin.facetWords - 1];
    }
    sum = read;
  }

  void read(ImageView view, int layer, int left, int top, int bottom) {
    Image image = view.image();
    int[] words = image.words();
    int level = view.baseLevel();
    int width = Math.min(Tiling.WIDTH, image.width(level) - left);
    int read = 0;
    for (int slice = 0; slice < image.samples() * image.format().words(); slice++) {
      int plane = slice / image.samples() * image.planeStride();
      for (int y = top; y < Math.min(bottom, image.height(level)); y++) {
        int row =
            plane
                + image.index(left, y, 0, slice % image.samples(), view.baseLayer() + layer, level);
        for (int at = row; at < row + width; at += LINE_WORDS) {
          read += words[at];
        }
      }
    }
    sum = read;
  }
}
