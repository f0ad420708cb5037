package dev.spirvana.ir;

import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

/**
 * The arithmetic primitives: total functions of up to three words. {@link #apply} is the definition
 * that every other form is tested against. A truth value is 0 or -1. Shifts count modulo 32.
 *
 * <p>The common ones avoid branches, which lanes would take at random.
 */
public enum Prim implements Operation {
  FADD(2) {
    @Override
    public int apply(int a, int b, int c) {
      return bits(real(a) + real(b));
    }
  },
  FSUB(2) {
    @Override
    public int apply(int a, int b, int c) {
      return bits(real(a) - real(b));
    }
  },
  FMUL(2) {
    @Override
    public int apply(int a, int b, int c) {
      return bits(real(a) * real(b));
    }
  },
  FDIV(2) {
    @Override
    public int apply(int a, int b, int c) {
      return bits(real(a) / real(b));
    }
  },
  FMA(3) {
    @Override
    public int apply(int a, int b, int c) {
      return bits(Math.fma(real(a), real(b), real(c)));
    }
  },
  FSQRT(1) {
    @Override
    public int apply(int a, int b, int c) {
      return bits((float) Math.sqrt(real(a)));
    }
  },
  FLOOR(1) {
    @Override
    public int apply(int a, int b, int c) {
      return bits((float) Math.floor(real(a)));
    }
  },
  ROUND_EVEN(1) {
    @Override
    public int apply(int a, int b, int c) {
      return bits((float) Math.rint(real(a)));
    }
  },
  FNEG(1) {
    @Override
    public int apply(int a, int b, int c) {
      return a ^ Integer.MIN_VALUE;
    }
  },
  FABS(1) {
    @Override
    public int apply(int a, int b, int c) {
      return a & Integer.MAX_VALUE;
    }
  },
  FLT(2) {
    @Override
    public int apply(int a, int b, int c) {
      return isNegative(bits(real(a) - real(b)));
    }
  },
  FLE(2) {
    @Override
    public int apply(int a, int b, int c) {
      return real(a) <= real(b) ? -1 : 0;
    }
  },
  FEQ(2) {
    @Override
    public int apply(int a, int b, int c) {
      return real(a) == real(b) ? -1 : 0;
    }
  },
  I2F(1) {
    @Override
    public int apply(int a, int b, int c) {
      return bits((float) a);
    }
  },
  /** Truncates and saturates; NaN gives zero. */
  F2I(1) {
    @Override
    public int apply(int a, int b, int c) {
      return (int) real(a);
    }
  },
  IADD(2) {
    @Override
    public int apply(int a, int b, int c) {
      return a + b;
    }
  },
  ISUB(2) {
    @Override
    public int apply(int a, int b, int c) {
      return a - b;
    }
  },
  IMUL(2) {
    @Override
    public int apply(int a, int b, int c) {
      return a * b;
    }
  },
  /** The upper word of the unsigned product. */
  UMUL_HIGH(2) {
    @Override
    public int apply(int a, int b, int c) {
      return (int) ((Integer.toUnsignedLong(a) * Integer.toUnsignedLong(b)) >>> Integer.SIZE);
    }
  },
  IDIV(2) {
    @Override
    public int apply(int a, int b, int c) {
      return b == 0 ? -1 : a / b;
    }
  },
  UDIV(2) {
    @Override
    public int apply(int a, int b, int c) {
      return b == 0 ? -1 : Integer.divideUnsigned(a, b);
    }
  },
  IMIN(2) {
    @Override
    public int apply(int a, int b, int c) {
      return Math.min(a, b);
    }
  },
  IMAX(2) {
    @Override
    public int apply(int a, int b, int c) {
      return Math.max(a, b);
    }
  },
  UMIN(2) {
    @Override
    public int apply(int a, int b, int c) {
      return Math.min(a ^ Integer.MIN_VALUE, b ^ Integer.MIN_VALUE) ^ Integer.MIN_VALUE;
    }
  },
  ILT(2) {
    @Override
    public int apply(int a, int b, int c) {
      return less(a, b);
    }
  },
  IEQ(2) {
    @Override
    public int apply(int a, int b, int c) {
      return equal(a, b);
    }
  },
  AND(2) {
    @Override
    public int apply(int a, int b, int c) {
      return a & b;
    }
  },
  OR(2) {
    @Override
    public int apply(int a, int b, int c) {
      return a | b;
    }
  },
  XOR(2) {
    @Override
    public int apply(int a, int b, int c) {
      return a ^ b;
    }
  },
  SHL(2) {
    @Override
    public int apply(int a, int b, int c) {
      return a << b;
    }
  },
  SHR(2) {
    @Override
    public int apply(int a, int b, int c) {
      return a >>> b;
    }
  },
  SAR(2) {
    @Override
    public int apply(int a, int b, int c) {
      return a >> b;
    }
  },
  /** (truth value, if true, if false). */
  SELECT(3) {
    @Override
    public int apply(int a, int b, int c) {
      return (a & b) | (~a & c);
    }
  };

  private static final int INFINITY = 0x7f800000;

  private final int arity;

  Prim(int arity) {
    this.arity = arity;
  }

  public int arity() {
    return arity;
  }

  /** Operands past the arity are ignored. */
  public abstract int apply(int a, int b, int c);

  /** Whether the first two operands may be exchanged. */
  public boolean commutes() {
    return switch (this) {
      case FADD, FMUL, FMA, FEQ, IADD, IMUL, UMUL_HIGH, IMIN, IMAX, UMIN, IEQ, AND, OR, XOR -> true;
      default -> false;
    };
  }

  /** Whether it gives a truth value. */
  public boolean compares() {
    return this == FLT || this == FLE || this == FEQ || this == ILT || this == IEQ;
  }

  static float real(int bits) {
    return intBitsToFloat(bits);
  }

  static int bits(float real) {
    return floatToRawIntBits(real);
  }

  static int less(int a, int b) {
    int difference = a - b;
    return (difference ^ ((a ^ b) & (difference ^ a))) >> 31;
  }

  static int equal(int a, int b) {
    int difference = a ^ b;
    return (~difference & (difference - 1)) >> 31;
  }

  /** Whether a float lies past -0, up to and including minus infinity. */
  static int isNegative(int bits) {
    return (int) ((Integer.toUnsignedLong(bits + Integer.MAX_VALUE) - INFINITY) >> 63);
  }
}
