package dev.spirvana.raster.internal;

import dev.spirvana.batch.Region;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import org.jspecify.annotations.Nullable;

/**
 * Copies the texels under a batch's spans into rows of lanes, and back again. The queue knows the
 * spans, so this is quicker than letting the engine find them in the lanes' addresses.
 */
final class Staging {
  private static final int LANES = FragmentLanes.LANES;
  private static final int MAX_PLANES = 8;

  /**
   * An image that a harness draws to, and whether the old texels are needed and the new ones kept.
   */
  record Target(int region, ImageView view, boolean loaded, boolean stored) {}

  /** By region, each made when it is first needed. */
  private final @Nullable Region[] rows =
      new Region[FragmentLanes.FIRST_COLOR + Framebuffer.MAX_COLORS];

  /** Each span's {@linkplain Facet#pack first pixel}, and the lane after its last. */
  private final int[] firstPixels = new int[LANES];

  private final int[] ends = new int[LANES];
  private int spans;

  Region rows(Target target) {
    Region region = rows[target.region];
    if (region == null) {
      region = Region.local(new int[MAX_PLANES * LANES]);
      rows[target.region] = region;
    }
    return region;
  }

  void addSpan(int x, int y, int end) {
    firstPixels[spans] = Facet.pack(x, y);
    ends[spans++] = end;
  }

  void load(Target[] targets, int layer) {
    for (Target target : targets) {
      if (target.loaded) {
        copy(target, layer, false);
      }
    }
  }

  /** Also forgets the spans. */
  void store(Target[] targets, int layer) {
    for (Target target : targets) {
      if (target.stored) {
        copy(target, layer, true);
      }
    }
    spans = 0;
  }

  private void copy(Target target, int layer, boolean toImage) {
    ImageView view = target.view;
    Image image = view.image();
    int[] texels = image.words();
    int[] lanes = rows(target).words();
    int pitch = image.pitch(view.baseLevel());
    int origin = image.index(0, 0, 0, 0, view.baseLayer() + layer, view.baseLevel());
    for (int plane = 0; plane < image.format().words(); plane++, origin += image.planeStride()) {
      for (int span = 0, lane = 0; span < spans; lane = ends[span++]) {
        int texel = origin + Facet.y(firstPixels[span]) * pitch + Facet.x(firstPixels[span]);
        if (toImage) {
          System.arraycopy(lanes, plane * LANES + lane, texels, texel, ends[span] - lane);
        } else {
          System.arraycopy(texels, texel, lanes, plane * LANES + lane, ends[span] - lane);
        }
      }
    }
  }
}
