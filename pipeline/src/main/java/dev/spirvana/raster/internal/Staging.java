package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.ir.Int;
import dev.spirvana.jit.Sweep;
import dev.spirvana.jit.Sweeper;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import dev.spirvana.semantics.Words;
import java.util.Arrays;
import java.util.List;

/**
 * Copies the texels under a batch's spans into rows of lanes, and back again. The queue knows the
 * spans, so this is quicker than letting the engine find them in the lanes' addresses.
 */
final class Staging {
  /** Loads are rounded up to this, since the end of a copy costs more than a few spare words. */
  private static final int LOAD_STEP = 16;

  /** The spare words before a row of lanes, into which a vector may reach from either side. */
  static final int MARGIN = Batch.SUBGROUP + LOAD_STEP;

  /** The distance between rows of lanes. There is one row for each plane of each slot. */
  static final int STRIDE = FragmentLanes.MOST + MARGIN;

  /** Those of four 64-bit channels. */
  private static final int MOST_PLANES = 8;

  /** A vector that is stored may be mostly outside its span, and costs more than one loaded. */
  private static final int STORE_COLUMNS = 16;

  /** The region with the image, after those of the {@link LaneRuns}. */
  private static final int TEXELS = LaneRuns.LANES + 1;

  /** The parameters of a copy. */
  private static final int ORIGIN = 0;

  private static final int PITCH = 1;
  private static final int PLANE_STRIDE = 2;
  private static final int FIRST_LANE = 3;
  private static final int LIMIT = 4;

  /** By the words of a texel. */
  private static final List<Sweep> LOADS = copies(false);

  private static final List<Sweep> STORES = copies(true);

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

  /** The columns that no other thread draws to. */
  private int room;

  Staging(LaneRuns spans) {
    this.spans = spans;
    Arrays.fill(rows, Region.EMPTY);
  }

  private static List<Sweep> copies(boolean toImage) {
    return Words.generate(
        MOST_PLANES + 1,
        planes ->
            new Sweep(toImage ? STORE_COLUMNS : Batch.SUBGROUP, row -> copy(row, planes, toImage)));
  }

  private static void copy(Sweep.Row row, int planes, boolean toImage) {
    Int lane = LaneRuns.start(row);
    Int pixel = LaneRuns.value(row).plus(lane);
    Int x = pixel.and(0xffff);
    row.columns(
        x,
        x.plus(LaneRuns.end(row).minus(lane)),
        toImage ? row.parameter(LIMIT) : x.constant(Integer.MAX_VALUE));
    Int texels = pixel.shiftRight(16).times(row.parameter(PITCH)).plus(row.parameter(ORIGIN));
    Int lanes = lane.minus(x).plus(row.parameter(FIRST_LANE));
    for (int plane = 0; plane < planes; plane++) {
      Int texel = row.load(TEXELS, texels);
      if (toImage) {
        row.store(TEXELS, texels, row.inside().select(row.load(LaneRuns.LANES, lanes), texel));
      } else {
        row.store(LaneRuns.LANES, lanes, texel);
      }
      texels = texels.plus(row.parameter(PLANE_STRIDE));
      lanes = lanes.plus(STRIDE);
    }
  }

  void setColumns(int left, int right) {
    spans.sweeper().setParameter(LIMIT, right);
    room = right - left;
  }

  /** Lets go of the last image. */
  void release() {
    spans.sweeper().release(TEXELS);
  }

  Region rows(Target target, int slots) {
    int words = slots * target.view.image().format().words() * STRIDE + MARGIN;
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
    int planes = image.format().words();
    for (int slot = 0; slot < slots; slot++) {
      int origin = image.index(0, 0, 0, sample + slot, view.baseLayer() + layer, view.baseLevel());
      int row = MARGIN + slot * planes * STRIDE;
      if (spans.areLong() || !sweep(image, origin, pitch, lanes, row, toImage)) {
        for (int plane = 0; plane < planes; plane++, row += STRIDE) {
          copy(image.words(), origin + plane * image.planeStride(), pitch, lanes, row, toImage);
        }
      }
    }
  }

  /** Copies all planes in vectors, if it can. */
  private boolean sweep(Image image, int origin, int pitch, int[] lanes, int row, boolean toImage) {
    Sweeper sweeper = spans.sweeper();
    sweeper.setRegion(TEXELS, image.words());
    sweeper.setRegion(LaneRuns.LANES, lanes);
    sweeper.setParameter(ORIGIN, origin);
    sweeper.setParameter(PITCH, pitch);
    sweeper.setParameter(PLANE_STRIDE, image.planeStride());
    sweeper.setParameter(FIRST_LANE, row);
    return sweeper.tryVectors(
        (toImage ? STORES : LOADS).get(image.format().words()), 0, spans.count(), room);
  }

  private void copy(int[] texels, int origin, int pitch, int[] lanes, int row, boolean toImage) {
    for (int span = 0; span < spans.count(); span++) {
      int lane = spans.start(span);
      int pixel = spans.value(span) + lane;
      int texel = origin + Facet.y(pixel) * pitch + Facet.x(pixel);
      int length = spans.start(span + 1) - lane;
      if (toImage) {
        System.arraycopy(lanes, row + lane, texels, texel, length);
      } else {
        // An image has more spare words than these after each plane.
        System.arraycopy(texels, texel, lanes, row + lane, (length + LOAD_STEP - 1) & -LOAD_STEP);
      }
    }
  }
}
