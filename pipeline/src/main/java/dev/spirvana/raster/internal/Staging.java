package dev.spirvana.raster.internal;

import dev.spirvana.batch.Region;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import java.util.Arrays;

/**
 * Copies the texels under a batch's spans into rows of lanes, and back again. The queue knows the
 * spans, so this is quicker than letting the engine find them in the lanes' addresses.
 */
final class Staging {
  /** Loads are rounded up to this, since the end of a copy costs more than a few spare words. */
  private static final int LOAD_STEP = 16;

  /** The distance between rows of lanes. There is one row for each plane of each slot. */
  static final int STRIDE = FragmentLanes.MOST + LOAD_STEP;

  /**
   * An image that a harness draws to, and whether the old texels are needed and the new ones kept.
   */
  record Target(int region, ImageView view, Region whole, boolean loaded, boolean stored) {
    Target(int region, ImageView view, boolean loaded, boolean stored) {
      this(region, view, Region.of(view.image().words()), loaded, stored);
    }
  }

  /** By region, each grown when it is needed. */
  private final Region[] rows = new Region[FragmentLanes.FIRST_COLOR + Framebuffer.MAX_COLORS];

  /** The batch's spans, whose values are {@linkplain FragmentLanes#encode pixels}. */
  private final LaneRuns spans;

  Staging(LaneRuns spans) {
    this.spans = spans;
    Arrays.fill(rows, Region.EMPTY);
  }

  Region rows(Target target, int slots) {
    int words = slots * target.view.image().format().words() * STRIDE;
    if (rows[target.region].length() < words) {
      rows[target.region] = Region.local(new int[words]);
    }
    return rows[target.region];
  }

  /** Loads so many samples of a layer, from the one given. */
  void load(Target[] targets, int layer, int sample, int slots) {
    for (Target target : targets) {
      if (target.loaded) {
        copy(target, layer, sample, slots, false);
      }
    }
  }

  void store(Target[] targets, int layer, int sample, int slots) {
    for (Target target : targets) {
      if (target.stored) {
        copy(target, layer, sample, slots, true);
      }
    }
  }

  private void copy(Target target, int layer, int sample, int slots, boolean toImage) {
    ImageView view = target.view;
    Image image = view.image();
    int[] lanes = rows[target.region].words();
    int pitch = image.pitch(view.baseLevel());
    for (int slot = 0, row = 0; slot < slots; slot++) {
      int origin = image.index(0, 0, 0, sample + slot, view.baseLayer() + layer, view.baseLevel());
      for (int plane = 0; plane < image.format().words(); plane++, row += STRIDE) {
        copy(image.words(), origin + plane * image.planeStride(), pitch, lanes, row, toImage);
      }
    }
  }

  private void copy(int[] texels, int origin, int pitch, int[] lanes, int row, boolean toImage) {
    for (int span = 0, lane = 0; span < spans.count(); lane = spans.end(span++)) {
      int pixel = spans.value(span) + lane;
      int texel = origin + Facet.y(pixel) * pitch + Facet.x(pixel);
      int length = spans.end(span) - lane;
      if (toImage) {
        System.arraycopy(lanes, row + lane, texels, texel, length);
      } else {
        // An image has more spare words than these after each plane.
        System.arraycopy(texels, texel, lanes, row + lane, (length + LOAD_STEP - 1) & -LOAD_STEP);
      }
    }
  }
}
