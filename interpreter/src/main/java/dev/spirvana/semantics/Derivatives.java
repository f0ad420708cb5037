package dev.spirvana.semantics;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;

/** Differences between the lanes of a quad. */
public final class Derivatives {
  /**
   * For each axis, the {@link Basic#QUAD} patterns of the lower and higher lane in each lane's own
   * row or column.
   */
  private static final int[][] FINE = {
    {0b10_10_00_00, 0b11_11_01_01}, {0b01_00_01_00, 0b11_10_11_10}
  };

  /** The patterns that exchange lanes horizontally, vertically and diagonally. */
  static final int[] SWAP = {0b10_11_00_01, 0b01_00_11_10, 0b00_01_10_11};

  private Derivatives() {}

  /**
   * The derivative along x or y. Where one of the two lanes is inactive it is undefined: the other
   * row's or column's then stands in, or else zero.
   */
  public static Real fine(Lowering lowering, Real value, int axis) {
    int[] lanes = FINE[axis];
    Int active = lowering.activeInQuad().bits();
    Bool complete = active.fromQuad(lanes[0]).and(active.fromQuad(lanes[1])).asBool();
    Real difference =
        value.bits().fromQuad(lanes[1]).asReal().minus(value.bits().fromQuad(lanes[0]).asReal());
    Real known = complete.select(difference, value.constant(0));
    return complete.select(known, known.bits().fromQuad(SWAP[1 - axis]).asReal());
  }

  /** One derivative for the whole quad: that of its first lane. */
  static Real coarse(Lowering lowering, Real value, int axis) {
    return fine(lowering, value, axis).bits().fromQuad(0).asReal();
  }
}
