package dev.spirvana.raster.internal;

import dev.spirvana.jit.Sweep;
import dev.spirvana.jit.Sweeper;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thread's means to run a {@link DepthPass} on the triangles of a tile. */
final class DepthTester {
  private final Sweeper sweeper;
  private final Tally tally;
  private @Nullable Owners owners;
  private @Nullable Sweep sweep;
  private int room;

  DepthTester(Tally tally, boolean eager) {
    this.sweeper = new Sweeper(eager);
    this.tally = tally;
  }

  /**
   * Gives the owners that it will mark.
   *
   * @param spans the ends of the {@link Spans} of all samples
   */
  Owners open(Sweep pass, ImageView view, int layer, int[] spans) {
    Image image = view.image();
    int level = view.baseLevel();
    Owners marks =
        owners != null && owners.samples() == image.samples()
            ? owners
            : new Owners(image.samples());
    owners = marks;
    sweep = pass;
    sweeper.setRegion(DepthPass.DEPTHS, image.words());
    sweeper.setRegion(DepthPass.OWNERS, marks.words);
    sweeper.setRegion(DepthPass.SPANS, spans);
    sweeper.setParameter(
        DepthPass.ORIGIN, image.index(0, 0, 0, 0, view.baseLayer() + layer, level));
    sweeper.setParameter(DepthPass.PITCH, image.pitch(level));
    sweeper.setParameter(DepthPass.SAMPLE_STRIDE, image.sampleStride(level));
    return marks;
  }

  void close() {
    sweeper.release(DepthPass.DEPTHS);
  }

  /** The columns of the tile, which no other thread draws to. */
  void setColumns(int left, int right) {
    sweeper.setParameter(DepthPass.LEFT, left);
    sweeper.setParameter(DepthPass.RIGHT, right);
    room = right - left;
  }

  private void run(Bin bin, int triangle, int owner, int top, int bottom) {
    int facet = triangle * bin.facetWords;
    sweeper.setParameter(DepthPass.OWNER, owner);
    sweeper.setParameter(DepthPass.ANCHOR, bin.facets[facet + Facet.ANCHOR]);
    sweeper.setParameter(DepthPass.PLANE, bin.facets[facet + Facet.DEPTH]);
    sweeper.setParameter(DepthPass.PLANE + 1, bin.facets[facet + Facet.DEPTH + 1]);
    sweeper.setParameter(DepthPass.PLANE + 2, bin.facets[facet + Facet.DEPTH + 2]);
    sweeper.run(Objects.requireNonNull(sweep), top, bottom, room);
  }

  /** Tests a triangle that has been traced in some rows, and says whether any sample passed. */
  boolean test(Bin bin, int triangle, int owner, int top, int bottom) {
    run(bin, triangle, owner, top, bottom);
    int covered = sweeper.takeCount(DepthPass.COVERED);
    int passed = sweeper.takeCount(DepthPass.PASSED);
    tally.fragments += covered;
    tally.depthFailed += covered - passed;
    return passed > 0;
  }

  /**
   * Cuts the pixels that fail from both ends of a triangle's spans. Fragments that still wait for
   * their own test could only make more of them fail.
   */
  void trim(Bin bin, int triangle, Spans spans) {
    run(bin, triangle, 0, spans.top, spans.bottom);
    int[] passed = Objects.requireNonNull(owners).words;
    int failed = 0;
    for (int y = spans.top; y < spans.bottom; y++) {
      int left = spans.left(y);
      int right = spans.right(y);
      int row = Owners.index(left, y) - left;
      while (left < right && passed[row + left] == 0) {
        left++;
      }
      while (left < right && passed[row + right - 1] == 0) {
        right--;
      }
      failed += spans.narrow(y, left, right);
    }
    tally.fragments += failed;
    tally.depthFailed += failed;
  }
}
