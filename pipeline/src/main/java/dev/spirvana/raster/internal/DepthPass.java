package dev.spirvana.raster.internal;

import dev.spirvana.raster.DepthState;
import dev.spirvana.raster.StencilState;
import dev.spirvana.resource.CompareOp;
import dev.spirvana.resource.ImageView;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The common depth tests in plain Java, so that a tile's visible fragments can be found before any
 * is shaded. It gives the same bits as {@link DepthStencilTests}.
 */
final class DepthPass {
  private final ImageView view;
  private final int[] words;
  private final int pitch;
  private final int samples;
  private final int sampleStride;
  private final boolean write;
  private final boolean orEqual;

  private final boolean lesser;

  private final float least;
  private final float most;
  private final int leastBits;
  private final int rangeBits;

  /** The largest code of a fixed-point attachment; 0 for floats. */
  private final int codes;

  /** The plane of a facet's depth, at one sample. */
  static final class Plane {
    private int sample;

    /** Added to a pixel's coordinates, these give its sample's from the anchor, exactly. */
    private float toX;

    private float toY;
    private float origin;
    private float perX;
    private float perY;

    void read(int[] facets, int facet, SamplePattern pattern, int number) {
      sample = number;
      toX = pattern.offsetX(sample) - Facet.x(facets[facet + Facet.ANCHOR]);
      toY = pattern.offsetY(sample) - Facet.y(facets[facet + Facet.ANCHOR]);
      origin = Float.intBitsToFloat(facets[facet + Facet.DEPTH]);
      perX = Float.intBitsToFloat(facets[facet + Facet.DEPTH + 1]);
      perY = Float.intBitsToFloat(facets[facet + Facet.DEPTH + 2]);
    }
  }

  private DepthPass(DepthStencilTests tests, ImageView view) {
    CompareOp compare = tests.depth().compare();
    this.view = view;
    words = view.image().words();
    pitch = view.image().pitch(view.baseLevel());
    samples = view.image().samples();
    sampleStride = view.image().sampleStride(view.baseLevel());
    write = tests.depth().write();
    orEqual = compare == CompareOp.LESS_OR_EQUAL || compare == CompareOp.GREATER_OR_EQUAL;
    lesser = compare == CompareOp.LESS || compare == CompareOp.LESS_OR_EQUAL;
    least = tests.ranges().get(0).min();
    most = tests.ranges().get(0).max();
    leastBits = Float.floatToRawIntBits(least);
    rangeBits = Float.floatToRawIntBits(most) - leastBits;
    codes = tests.channel(0).bits() == 32 ? 0 : Attachment.mask(tests.channel(0));
  }

  /** Null unless the tests are no more than an ordering of depths. */
  static @Nullable DepthPass of(DepthStencilTests tests, ImageView view) {
    DepthState depth = tests.depth();
    boolean orders =
        Set.of(
                CompareOp.LESS,
                CompareOp.LESS_OR_EQUAL,
                CompareOp.GREATER,
                CompareOp.GREATER_OR_EQUAL)
            .contains(depth.compare());
    boolean plain =
        depth.test()
            && depth.bounds() == null
            && !depth.unrestricted()
            && tests.stencil().equals(StencilState.OFF)
            && tests.ranges().size() == 1;
    return orders && plain ? new DepthPass(tests, view) : null;
  }

  /** Where a layer's first pixel is. */
  int start(int layer) {
    return view.image().index(0, 0, 0, 0, view.baseLayer() + layer, view.baseLevel());
  }

  /**
   * Tests one sample of the pixels of a span, and marks those that pass as {@code owner}'s.
   *
   * @param start see {@link #start}
   * @return with one sample, the number that passed; with more, a bit for each, from the lowest
   */
  long test(Plane depth, int left, int count, int y, int start, char[] owners, char owner) {
    float inRow = Math.fma(y + depth.toY, depth.perY, depth.origin);
    float perX = depth.perX;
    float dx = left + depth.toX;
    int at = start + depth.sample * sampleStride + y * pitch + left;
    int toOwner = Visibility.index(left, y) * samples + depth.sample;
    long passed = 0;
    long unit = 1;
    // Spans are short, and a loop whose step is no constant is spared the compiler's unrolling.
    for (int end = toOwner + count * samples; toOwner < end; toOwner += samples, at++, dx++) {
      int code = code(Math.fma(dx, perX, inRow));
      int old = words[at];
      if (passes(code, old)) {
        if (write) {
          words[at] = codes == 0 ? code : (old & ~codes) | code;
        }
        owners[toOwner] = owner;
        passed += unit;
      }
      unit += samples == 1 ? 0 : unit;
    }
    return passed;
  }

  /**
   * Cuts the pixels that fail from both ends of a triangle's spans, writes nothing, and says how
   * many they were. Fragments that still wait for their own test could only make more of them fail.
   */
  int trim(Plane depth, Spans spans, int start) {
    int failed = 0;
    for (int y = spans.top; y < spans.bottom; y++) {
      float inRow = Math.fma(y + depth.toY, depth.perY, depth.origin);
      int row = start + y * pitch;
      int left = spans.left(y);
      int right = spans.right(y);
      while (left < right
          && !passes(code(Math.fma(left + depth.toX, depth.perX, inRow)), words[row + left])) {
        left++;
      }
      while (left < right
          && !passes(
              code(Math.fma(right - 1 + depth.toX, depth.perX, inRow)), words[row + right - 1])) {
        right--;
      }
      failed += spans.narrow(y, left, right);
    }
    return failed;
  }

  /** A depth as the attachment holds it. */
  private int code(float plane) {
    // The range has no negative number, so one comparison of bits finds all that is outside it.
    boolean inside =
        Integer.compareUnsigned(Float.floatToRawIntBits(plane) - leastBits, rangeBits) <= 0;
    float z = inside ? plane : plane > most ? most : least;
    return codes == 0 ? Float.floatToRawIntBits(z) : quantize(z);
  }

  private boolean passes(int code, int old) {
    float ours = codes == 0 ? Float.intBitsToFloat(code) : (float) code;
    float theirs = codes == 0 ? Float.intBitsToFloat(old) : (float) (old & codes);
    return (lesser ? ours < theirs : ours > theirs) || (orEqual && ours == theirs);
  }

  private int quantize(float z) {
    return codes < 1 << 23
        ? Float.floatToRawIntBits(Math.fma(z, codes, 0x1p23f)) & codes
        : (int) Math.rint(z * codes);
  }
}
