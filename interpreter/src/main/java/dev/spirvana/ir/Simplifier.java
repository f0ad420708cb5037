package dev.spirvana.ir;

import static dev.spirvana.ir.Prim.AND;
import static dev.spirvana.ir.Prim.FABS;
import static dev.spirvana.ir.Prim.FADD;
import static dev.spirvana.ir.Prim.FMUL;
import static dev.spirvana.ir.Prim.FNEG;
import static dev.spirvana.ir.Prim.IADD;
import static dev.spirvana.ir.Prim.IMUL;
import static dev.spirvana.ir.Prim.OR;
import static dev.spirvana.ir.Prim.SELECT;
import static dev.spirvana.ir.Prim.SHL;
import static dev.spirvana.ir.Prim.SHR;
import static dev.spirvana.ir.Prim.XOR;

import org.jspecify.annotations.Nullable;

/** Constant folding and algebra. Every rule keeps the bits of every result that is no NaN. */
final class Simplifier {
  private static final int ONE = 0x3f800000;
  private static final int HALF = 0x3f000000;
  private static final int KNOWN_BITS_DEPTH = 4;

  private final Builder builder;

  Simplifier(Builder builder) {
    this.builder = builder;
  }

  /** A node to use instead, or null. May reorder {@code in} into the canonical order. */
  @Nullable Node simplify(Operation op, int immediate, Node[] in) {
    if (op instanceof Prim prim) {
      return simplifyPrimitive(prim, in);
    }
    if (op instanceof Table table && in[0].isConstant()) {
      return constant(table.get(in[0].immediate()));
    }
    boolean crossesLanes = op == Basic.QUAD || op == Basic.SHUFFLE || op == Basic.BALLOT;
    if (crossesLanes && in[0].isConstant()) {
      return in[0];
    }
    if (op == Basic.ZIP) {
      return zip(immediate, in[0], in[1]);
    }
    if (op instanceof Undefined && in[1].isConstant(0)) {
      return in[0];
    }
    return null;
  }

  private @Nullable Node zip(int half, Node a, Node b) {
    boolean undoes =
        a.is(Basic.ZIP)
            && b.is(Basic.ZIP)
            && a.immediate() < b.immediate()
            && a.inputs().equals(b.inputs());
    if (undoes) {
      return a.input(half);
    }
    return half == 1 && a.isConstant() && b.isConstant() ? builder.node(Basic.ZIP, 0, a, b) : null;
  }

  private @Nullable Node simplifyPrimitive(Prim op, Node[] in) {
    if (op.commutes() && rank(in[0]) > rank(in[1])) {
      Node first = in[0];
      in[0] = in[1];
      in[1] = first;
    }
    Node a = in[0];
    Node b = in[Math.min(1, in.length - 1)];
    Node c = in[in.length - 1];
    if (a.isConstant() && b.isConstant() && c.isConstant()) {
      return constant(op.apply(a.immediate(), b.immediate(), c.immediate()));
    }
    return switch (op.arity()) {
      case 1 -> unary(op, a);
      case 2 -> b.isConstant() ? withConstant(op, a, b.immediate()) : binary(op, a, b);
      default -> op == SELECT ? select(a, b, c) : multiplyAdd(a, b, c);
    };
  }

  /** Constants go last. */
  private static int rank(Node node) {
    return node.isConstant() ? Integer.MAX_VALUE : node.id();
  }

  private @Nullable Node unary(Prim op, Node a) {
    if (op == Prim.F2I) {
      return wholePart(a);
    }
    if (op == FNEG && a.is(FNEG)) {
      return a.input(0);
    }
    return op == FABS && (a.is(FNEG) || a.is(FABS)) ? builder.node(FABS, a.input(0)) : null;
  }

  /** A small integer comes back from a float unchanged, also from the centre of its pixel. */
  private @Nullable Node wholePart(Node real) {
    Node whole = real.is(FADD) && real.input(1).isConstant(HALF) ? real.input(0) : real;
    return whole.is(Prim.I2F) && mayBeSet(whole.input(0)) >>> 22 == 0 ? whole.input(0) : null;
  }

  private @Nullable Node binary(Prim op, Node a, Node b) {
    boolean same = a.equals(b);
    boolean opposite = isNot(a, b) || isNot(b, a);
    return switch (op) {
      case AND -> same ? a : opposite ? constant(0) : absorbed(a, b);
      case OR -> same ? a : opposite ? constant(-1) : null;
      case IMIN, IMAX -> same ? a : null;
      case XOR, ISUB -> same ? constant(0) : null;
      case ILT -> same ? constant(0) : clampedBelow(a, b);
      case IEQ -> same ? constant(-1) : null;
      default -> null;
    };
  }

  /**
   * {@code a & (a & x)} is asked for anew, not taken over: it may lie in code that {@code a}
   * guards, and be stale wherever {@code a} is false.
   */
  private @Nullable Node absorbed(Node a, Node b) {
    return b.is(AND) && b.inputs().contains(a) ? builder.node(AND, b.input(0), b.input(1)) : null;
  }

  /** An index that was clamped to the last of n elements is below n, as unsigned, unless n is 0. */
  private @Nullable Node clampedBelow(Node a, Node b) {
    if (!a.flipsSign() || !b.flipsSign() || !a.input(0).is(Prim.IMIN)) {
      return null;
    }
    Node count = b.input(0);
    for (int i = 0; i < 2; i++) {
      Node last = a.input(0).input(i);
      if (last.is(IADD)
          && last.input(0).equals(count)
          && last.input(1).isConstant(-1)
          && mayBeSet(a.input(0).input(1 - i)) >= 0) {
        return apply(XOR, apply(Prim.IEQ, count, 0), -1);
      }
    }
    return null;
  }

  private @Nullable Node withConstant(Prim op, Node a, int k) {
    boolean associative = op == IADD || op == IMUL || op == AND || op == OR || op == XOR;
    if (associative && a.is(op) && a.input(1).isConstant()) {
      return apply(op, a.input(0), op.apply(a.input(1).immediate(), k, 0));
    }
    boolean powerOfTwo = Integer.bitCount(k) == 1;
    int log = Integer.numberOfTrailingZeros(k);
    return switch (op) {
      case IADD, XOR, FSUB -> k == 0 ? a : null;
      case SAR -> k == 0 ? a : mayBeSet(a) >= 0 ? apply(SHR, a, k) : null;
      case SHL -> k == 0 ? a : shiftLeft(a, k & 31);
      case SHR -> k == 0 ? a : shiftRight(a, k & 31);
      case ISUB -> apply(IADD, a, -k);
      case IMUL -> k == 0 ? constant(0) : powerOfTwo ? apply(SHL, a, log) : distributed(a, k);
      case UMUL_HIGH -> k == 0 || k == 1 ? constant(0) : null;
      case IMIN -> k == ONE && a.is(AND) && Fractions.floorOf(a) != null ? a : null;
      case UDIV -> powerOfTwo ? apply(SHR, a, log) : null;
      case AND -> (mayBeSet(a) & k) == 0 ? constant(0) : (mayBeSet(a) & ~k) == 0 ? a : null;
      case OR -> k == 0 ? a : k == -1 ? constant(-1) : null;
      case IEQ -> equalsConstant(a, k);
      case ILT ->
          a.flipsSign() && (mayBeSet(a.input(0)) ^ Integer.MIN_VALUE) < k ? constant(-1) : null;
      case FMUL -> k == ONE ? a : null;
      case FDIV -> hasExactReciprocal(k) ? apply(FMUL, a, op.apply(ONE, k, 0)) : null;
      default -> null;
    };
  }

  /** Neighbours such as {@code x * k} and {@code (x + 1) * k} then share their product. */
  private @Nullable Node distributed(Node a, int k) {
    return a.is(IADD) && a.input(1).isConstant()
        ? apply(IADD, apply(IMUL, a.input(0), k), a.input(1).immediate() * k)
        : null;
  }

  /** Byte offsets are built by shifts to the left, and become word indices by one to the right. */
  private @Nullable Node shiftRight(Node a, int count) {
    boolean undoes = a.is(SHL) && a.input(1).isConstant(count);
    return undoes ? apply(AND, a.input(0), -1 >>> count) : null;
  }

  /** A mask is not needed if the shift drops all that it clears. */
  private @Nullable Node shiftLeft(Node a, int count) {
    if (a.is(SHR) && a.input(1).isConstant(Short.SIZE) && count <= Short.SIZE) {
      // The upper half of a word moves in one shift and a mask, which a later mask absorbs.
      return apply(AND, apply(SHR, a.input(0), Short.SIZE - count), 0xffff << count);
    }
    boolean masked =
        a.is(AND)
            && a.input(1).isConstant()
            && (mayBeSet(a.input(0)) & ~a.input(1).immediate()) << count == 0;
    return masked ? apply(SHL, a.input(0), count) : null;
  }

  private @Nullable Node equalsConstant(Node a, int k) {
    if (a.is(SELECT) && a.input(1).isConstant() && a.input(2).isConstant()) {
      return builder.node(
          SELECT, a.input(0), apply(Prim.IEQ, a.input(1), k), apply(Prim.IEQ, a.input(2), k));
    }
    if (a.is(IADD) && a.input(1).isConstant()) {
      return apply(Prim.IEQ, a.input(0), k - a.input(1).immediate());
    }
    return (k & ~mayBeSet(a)) != 0 ? constant(0) : null;
  }

  private static boolean hasExactReciprocal(int bits) {
    int exponent = (bits >>> 23) & 0xff;
    return (bits & 0x7fffff) == 0 && exponent > 0 && exponent < 254;
  }

  private @Nullable Node multiplyAdd(Node a, Node b, Node c) {
    return b.isConstant(ONE) ? builder.node(FADD, a, c) : null;
  }

  private @Nullable Node select(Node condition, Node yes, Node no) {
    if (condition.isConstant() || yes.equals(no)) {
      return condition.isConstant(0) ? no : yes;
    }
    if (condition.is(XOR) && condition.input(1).isConstant(-1)) {
      return builder.node(SELECT, condition.input(0), no, yes);
    }
    if (yes.isConstant(-1) && no.isConstant(0)) {
      return condition;
    }
    if (yes.isConstant(0) && no.isConstant(-1)) {
      return apply(XOR, condition, -1);
    }
    Node unscaled = unscaled(condition, yes);
    if (unscaled != null) {
      return builder.node(SELECT, condition, unscaled, no);
    }
    if (no.isConstant(0) || no.equals(condition)) {
      return builder.node(AND, condition, yes);
    }
    if (yes.is(SELECT) && yes.input(0).equals(condition)) {
      return builder.node(SELECT, condition, yes.input(1), no);
    }
    if (no.is(SELECT) && no.input(0).equals(condition)) {
      return builder.node(SELECT, condition, yes, no.input(2));
    }
    return null;
  }

  /** An index that went to bytes and back to words is itself, wherever it is below its bound. */
  private static @Nullable Node unscaled(Node inBounds, Node words) {
    boolean returns =
        words.is(Prim.SAR)
            && words.input(1).isConstant(2)
            && words.input(0).is(SHL)
            && words.input(0).input(1).isConstant(2);
    boolean bounded =
        returns
            && inBounds.is(Prim.ILT)
            && inBounds.input(0).flipsSign()
            && inBounds.input(0).input(0).equals(words.input(0).input(0))
            && inBounds.input(1).isConstant()
            && (inBounds.input(1).immediate() ^ Integer.MIN_VALUE) >>> 29 == 0;
    return bounded ? words.input(0).input(0) : null;
  }

  private static boolean isNot(Node negation, Node of) {
    return negation.is(XOR) && negation.input(0).equals(of) && negation.input(1).isConstant(-1);
  }

  private int mayBeSet(Node node) {
    return mayBeSet(node, KNOWN_BITS_DEPTH);
  }

  /** The bits that are not known to be zero. */
  private int mayBeSet(Node node, int depth) {
    if (node.isConstant()) {
      return node.immediate();
    } else if (node.is(Basic.LANE)) {
      return builder.laneBits;
    }
    if (depth == 0 || !(node.op() instanceof Prim op)) {
      return -1;
    }
    return switch (op) {
      case IMAX ->
          mayBeSet(node.input(0), depth - 1) >= 0 || mayBeSet(node.input(1), depth - 1) >= 0
              ? Integer.MAX_VALUE
              : -1;
      case IADD -> ofSum(mayBeSet(node.input(0), depth - 1), mayBeSet(node.input(1), depth - 1));
      case AND -> mayBeSet(node.input(0), depth - 1) & mayBeSet(node.input(1), depth - 1);
      case OR, XOR -> mayBeSet(node.input(0), depth - 1) | mayBeSet(node.input(1), depth - 1);
      case SHL, SHR ->
          node.input(1).isConstant()
              ? op.apply(mayBeSet(node.input(0), depth - 1), node.input(1).immediate(), 0)
              : -1;
      default -> -1;
    };
  }

  /** The bits of a sum, from the lowest of either term to one past the highest of both. */
  private static int ofSum(int a, int b) {
    int either = a | b;
    return either <= 0
        ? -Integer.lowestOneBit(either)
        : (-1 >>> (Integer.numberOfLeadingZeros(either) - 1)) & -Integer.lowestOneBit(either);
  }

  private Node apply(Prim op, Node a, int k) {
    return builder.node(op, a, constant(k));
  }

  private Node constant(int bits) {
    return builder.constant(bits);
  }
}
