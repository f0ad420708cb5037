package dev.spirvana.ir;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

/**
 * The 64-bit primitives, which run lane by lane. A node's inputs are the low and high words of each
 * operand; its value is the result's low word, and {@link Basic#HIGH} gives the other.
 */
public enum Wide implements Operation {
  DADD,
  DSUB,
  DMUL,
  DDIV,
  DFMA,
  DSQRT,
  DFLOOR,
  DROUND_EVEN,
  DLT,
  DLE,
  DEQ,
  F2D,
  D2F,
  L2D,
  UL2D,
  L2F,
  UL2F,
  D2L,
  D2UL,
  LDIV,
  ULDIV;

  public long apply(long a, long b, long c) {
    double x = longBitsToDouble(a);
    double y = longBitsToDouble(b);
    return switch (this) {
      case DADD -> doubleToRawLongBits(x + y);
      case DSUB -> doubleToRawLongBits(x - y);
      case DMUL -> doubleToRawLongBits(x * y);
      case DDIV -> doubleToRawLongBits(x / y);
      case DFMA -> doubleToRawLongBits(Math.fma(x, y, longBitsToDouble(c)));
      case DSQRT -> doubleToRawLongBits(Math.sqrt(x));
      case DFLOOR -> doubleToRawLongBits(Math.floor(x));
      case DROUND_EVEN -> doubleToRawLongBits(Math.rint(x));
      case DLT -> x < y ? -1 : 0;
      case DLE -> x <= y ? -1 : 0;
      case DEQ -> x == y ? -1 : 0;
      case F2D -> doubleToRawLongBits(Prim.real((int) a));
      case D2F -> Prim.bits((float) x);
      case L2D -> doubleToRawLongBits((double) a);
      case UL2D -> doubleToRawLongBits(a >= 0 ? (double) a : (double) halved(a) * 2);
      case L2F -> Prim.bits((float) a);
      case UL2F -> Prim.bits(a >= 0 ? (float) a : (float) halved(a) * 2);
      case D2L -> (long) x;
      case D2UL -> x >= 0x1p63 ? (long) (x - 0x1p63) | Long.MIN_VALUE : Math.max(0, (long) x);
      case LDIV -> b == 0 ? -1 : a / b;
      case ULDIV -> b == 0 ? -1 : Long.divideUnsigned(a, b);
    };
  }

  /** Keeps the lowest bit, on which a later rounding may depend. */
  private static long halved(long unsigned) {
    return (unsigned >>> 1) | (unsigned & 1);
  }

  public static long join(int low, int high) {
    return Integer.toUnsignedLong(low) | ((long) high << 32);
  }
}
