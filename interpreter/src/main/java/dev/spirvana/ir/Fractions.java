package dev.spirvana.ir;

import org.jspecify.annotations.Nullable;

/** Recognises the fractional part of a float. */
public final class Fractions {
  private Fractions() {}

  /**
   * The floor in a node that is {@code x - floor(x)}, or the greater of that and zero, which
   * differs only for NaN. Null for any other node.
   */
  public static @Nullable Node floorOf(Node node) {
    Node part = isMaxZero(node) ? node.input(0) : node;
    boolean matches =
        part.is(Prim.FSUB)
            && part.input(1).is(Prim.FLOOR)
            && part.input(1).input(0).equals(part.input(0));
    return matches ? part.input(1) : null;
  }

  private static boolean isMaxZero(Node node) {
    return node.is(Prim.AND)
        && node.input(1).is(Prim.FLT)
        && node.input(1).input(0).isConstant(0)
        && node.input(1).input(1).equals(node.input(0));
  }
}
