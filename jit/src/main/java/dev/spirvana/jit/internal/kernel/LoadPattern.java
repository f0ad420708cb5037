package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import java.util.List;

/**
 * How the indices of some loads nearly always run.
 *
 * @param lanes for how many lanes on end, from a multiple of that number
 * @param key what the loads that are made together have in common: their region and index or, for
 *     neighbours, the two loads themselves
 */
public record LoadPattern(Shape shape, int lanes, List<Node> key) {
  /** How the indices of those lanes stand to the first lane's. */
  public enum Shape {
    CONSECUTIVE,
    EQUAL,
    /** Anywhere among the consecutive ones, as where an image is magnified. */
    NEAR,
    /** Anywhere, but a second load reads the next word: the next texel, or field of a record. */
    NEIGHBOURS
  }
}
