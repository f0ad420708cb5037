package dev.spirvana.raster.internal;

import dev.spirvana.model.Type;
import java.util.List;

/**
 * A word of a fragment shader's input, as a {@link Facet} holds it: one word if it is flat, the
 * three corners' values if it is a 16-bit float, and otherwise the first corner's and the two
 * differences.
 */
record Varying(Port input, boolean flat, int offset) {
  int end() {
    return offset + (flat ? 1 : 3);
  }

  /** The size of a facet with these varyings. */
  static int facetWords(List<Varying> varyings) {
    return varyings.isEmpty() ? Facet.VARYINGS : varyings.getLast().end();
  }

  /** Only floats of up to 32 bits are interpolated, and only if they may {@code slope}. */
  static void append(List<Varying> varyings, Port input, boolean slope) {
    boolean smooth =
        slope && input.scalar().kind() == Type.Kind.FLOAT && input.scalar().width() <= 32;
    varyings.add(new Varying(input, !smooth, facetWords(varyings)));
  }
}
