package dev.spirvana.raster.internal;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.raster.Varyings;
import dev.spirvana.resource.Image;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The one facet of a fragment shader that runs alone: its s and t count pixels from the anchor. */
record Planes(List<Varying> varyings, @SuppressWarnings("ArrayRecordComponent") int[] facet) {
  static Planes of(Ports inputs, Varyings given) {
    if (!new Box(0, 0, Image.MAX_EXTENT, Image.MAX_EXTENT).contains(given.x(), given.y())) {
      throw new InvalidInputException(
          "a pixel's coordinates are from 0 to "
              + (Image.MAX_EXTENT - 1)
              + ", not "
              + given.x()
              + ","
              + given.y());
    }
    List<Varying> varyings = new ArrayList<>();
    int[] facet = new int[Facet.VARYINGS + 3 * inputs.size()];
    for (Port input : inputs.list()) {
      Varyings.Plane plane = given.planes().get(input.variable());
      if (plane != null && input.word() < plane.words().length) {
        int at = Varying.facetWords(varyings);
        float perX = input.word() < plane.perX().length ? plane.perX()[input.word()] : 0;
        float perY = input.word() < plane.perY().length ? plane.perY()[input.word()] : 0;
        Varying.append(varyings, input, !input.isHalf() && (perX != 0 || perY != 0));
        facet[at] = plane.words()[input.word()];
        facet[at + 1] = Facet.bits(perX);
        facet[at + 2] = Facet.bits(perY);
      }
    }
    for (int one :
        new int[] {Facet.Q, Facet.S + 1, Facet.T + 2, Facet.CORNER_W, Facet.CORNER_W + 1}) {
      facet[one] = Facet.bits(1);
    }
    facet[Facet.ANCHOR] = Facet.pack(given.x(), given.y());
    facet[Facet.FLAGS] = 1;
    return new Planes(List.copyOf(varyings), Arrays.copyOf(facet, Varying.facetWords(varyings)));
  }
}
