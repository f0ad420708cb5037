package dev.spirvana.ir;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

/**
 * The 64-bit primitives, which run lane by lane. A node's inputs are the low and high words of each
 * operand; its value is the result's low word, and {@link Basic#HIGH} gives the other.
 */
public enum Wide implements Operation {
  DADD {
    @Override
    public long apply(long a, long b, long c) {
      return bits(real(a) + real(b));
    }
  },
  DSUB {
    @Override
    public long apply(long a, long b, long c) {
      return bits(real(a) - real(b));
    }
  },
  DMUL {
    @Override
    public long apply(long a, long b, long c) {
      return bits(real(a) * real(b));
    }
  },
  DDIV {
    @Override
    public long apply(long a, long b, long c) {
      return bits(real(a) / real(b));
    }
  },
  DFMA {
    @Override
    public long apply(long a, long b, long c) {
      return bits(Math.fma(real(a), real(b), real(c)));
    }
  },
  DSQRT {
    @Override
    public long apply(long a, long b, long c) {
      return bits(Math.sqrt(real(a)));
    }
  },
  DFLOOR {
    @Override
    public long apply(long a, long b, long c) {
      return bits(Math.floor(real(a)));
    }
  },
  DROUND_EVEN {
    @Override
    public long apply(long a, long b, long c) {
      return bits(Math.rint(real(a)));
    }
  },
  DLT {
    @Override
    public long apply(long a, long b, long c) {
      return real(a) < real(b) ? -1 : 0;
    }
  },
  DLE {
    @Override
    public long apply(long a, long b, long c) {
      return real(a) <= real(b) ? -1 : 0;
    }
  },
  DEQ {
    @Override
    public long apply(long a, long b, long c) {
      return real(a) == real(b) ? -1 : 0;
    }
  },
  F2D {
    @Override
    public long apply(long a, long b, long c) {
      return bits(Prim.real((int) a));
    }
  },
  D2F {
    @Override
    public long apply(long a, long b, long c) {
      return Prim.bits((float) real(a));
    }
  },
  L2D {
    @Override
    public long apply(long a, long b, long c) {
      return bits((double) a);
    }
  },
  UL2D {
    @Override
    public long apply(long a, long b, long c) {
      return bits(a >= 0 ? (double) a : (double) halved(a) * 2);
    }
  },
  L2F {
    @Override
    public long apply(long a, long b, long c) {
      return Prim.bits((float) a);
    }
  },
  UL2F {
    @Override
    public long apply(long a, long b, long c) {
      return Prim.bits(a >= 0 ? (float) a : (float) halved(a) * 2);
    }
  },
  D2L {
    @Override
    public long apply(long a, long b, long c) {
      return (long) real(a);
    }
  },
  D2UL {
    @Override
    public long apply(long a, long b, long c) {
      return real(a) >= 0x1p63
          ? (long) (real(a) - 0x1p63) | Long.MIN_VALUE
          : Math.max(0, (long) real(a));
    }
  },
  LDIV {
    @Override
    public long apply(long a, long b, long c) {
      return b == 0 ? -1 : a / b;
    }
  },
  ULDIV {
    @Override
    public long apply(long a, long b, long c) {
      return b == 0 ? -1 : Long.divideUnsigned(a, b);
    }
  };

  /** Operands that the primitive does not take are ignored. */
  public abstract long apply(long a, long b, long c);

  static double real(long bits) {
    return longBitsToDouble(bits);
  }

  static long bits(double real) {
    return doubleToRawLongBits(real);
  }

  /** Keeps the lowest bit, on which a later rounding may depend. */
  static long halved(long unsigned) {
    return (unsigned >>> 1) | (unsigned & 1);
  }

  public static long join(int low, int high) {
    return Integer.toUnsignedLong(low) | ((long) high << 32);
  }
}
