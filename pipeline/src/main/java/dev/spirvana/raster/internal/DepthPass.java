package dev.spirvana.raster.internal;

import dev.spirvana.raster.DepthState;
import dev.spirvana.raster.StencilState;
import dev.spirvana.resource.CompareOp;
import dev.spirvana.resource.ImageView;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The common depth tests in plain Java, so that a tile's visible fragments can be found before any is
 * shaded. It gives the same bits as {@link DepthStencilTests}.
 */
final class DepthPass {
  private final ImageView view;
  private final int[] words;
  private final int pitch;
  private final boolean write;
  private final boolean orEqual;

  /** 1 if the lesser depth wins, and -1 if the greater does. */
  private final float sign;

  private final float least;
  private final float most;

  /** The largest code of a fixed-point attachment; 0 for floats. */
  private final int codes;

  private DepthPass(DepthStencilTests tests, ImageView view) {
    CompareOp compare = tests.depth().compare();
    this.view = view;
    words = view.image().words();
    pitch = view.image().width(view.baseLevel());
    write = tests.depth().write();
    orEqual = compare == CompareOp.LESS_OR_EQUAL || compare == CompareOp.GREATER_OR_EQUAL;
    sign = compare == CompareOp.LESS || compare == CompareOp.LESS_OR_EQUAL ? 1 : -1;
    least = tests.ranges().get(0).min();
    most = tests.ranges().get(0).max();
    codes = tests.channel(0).bits() == 32 ? 0 : ColorOutput.mask(tests.channel(0));
  }

  /** Null unless the tests are no more than an ordering of depths. */
  static @Nullable DepthPass of(DepthStencilTests tests, ImageView view) {
    DepthState depth = tests.depth();
    boolean orders = Set.of(CompareOp.LESS, CompareOp.LESS_OR_EQUAL, CompareOp.GREATER, CompareOp.GREATER_OR_EQUAL).contains(depth.compare());
    boolean plain = depth.test() && depth.bounds() == null && !depth.unrestricted() && tests.stencil().equals(StencilState.OFF) && tests.ranges().size() == 1;
    return orders && plain ? new DepthPass(tests, view) : null;
  }

  /** Where a layer's first pixel is. */
  int start(int layer) {
    return view.image().index(0, 0, 0, 0, view.baseLayer() + layer, view.baseLevel());
  }

  /**
   * Tests a triangle's fragments, and marks those that pass as {@code owner}'s.
   *
   * @param start see {@link #start}
   * @return the number of fragments, and in the upper half the number that passed
   */
  long test(Spans spans, int[] facets, int facet, int start, int[] owners, int owner) {
    int anchorX = Facet.x(facets[facet + Facet.ANCHOR]);
    int anchorY = Facet.y(facets[facet + Facet.ANCHOR]);
    float origin = Float.intBitsToFloat(facets[facet + Facet.DEPTH]);
    float perX = Float.intBitsToFloat(facets[facet + Facet.DEPTH + 1]);
    float perY = Float.intBitsToFloat(facets[facet + Facet.DEPTH + 2]);
    int fragments = 0;
    int passed = 0;
    for (int y = spans.top; y < spans.bottom; y++) {
      int left = spans.left(y);
      int count = spans.right(y) - left;
      if (count > 0) {
        fragments += count;
        passed += span(Math.fma(y - anchorY, perY, origin), perX, left - anchorX, start + y * pitch + left, count, owners, Visibility.index(left, y), owner);
      }
    }
    return fragments | ((long) passed << 32);
  }

  private int span(float origin, float perX, int firstX, int first, int count, int[] owners, int firstOwner, int owner) {
    int passed = 0;
    float dx = firstX;
    for (int i = 0; i != count; i++, dx++) {
      float plane = Math.fma(dx, perX, origin);
      float z = plane > least ? (plane < most ? plane : most) : least;
      int old = words[first + i];
      int code = codes == 0 ? Float.floatToRawIntBits(z) : quantize(z);
      float ours = sign * (codes == 0 ? z : (float) code);
      float theirs = sign * (codes == 0 ? Float.intBitsToFloat(old) : (float) (old & codes));
      if (orEqual ? ours <= theirs : ours < theirs) {
        if (write) {
          words[first + i] = codes == 0 ? code : (old & ~codes) | code;
        }
        owners[firstOwner + i] = owner;
        passed++;
      }
    }
    return passed;
  }

  private int quantize(float z) {
    return codes < 1 << 23 ? Float.floatToRawIntBits(Math.fma(z, codes, 0x1p23f)) & codes : (int) Math.rint(z * codes);
  }
}
