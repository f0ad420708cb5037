package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Exponentials;
import dev.spirvana.ir.Fractions;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.ir.Real;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Rounds down floats that are {@linkplain Assumption#SMALL assumed small}. One addition then gives
 * both the fraction and the integer, at half the cost of the general {@link Expansions}.
 */
final class SmallFloors {

  private final Builder builder;
  private final int firstUnsafe;

  /** By the node in the old graph. */
  private final Map<Node, Parts> floors = new HashMap<>();

  /**
   * For some of those nodes, a bound on the size, rounding aside, if the assumptions before them
   * hold. Hashes, for one, take fractions of products of fractions, which need no test.
   */
  private final Map<Node, Double> magnitudes = new HashMap<>();

  private record Parts(Real fraction, Int whole) {}

  /** After a node that {@code parts} the lanes, the idle ones may hold anything. */
  SmallFloors(List<Node> nodes, Predicate<Node> parts, Builder builder) {
    this.builder = builder;
    this.firstUnsafe = firstUnsafe(nodes, parts);
  }

  /** The first node that may run after an effect, or after the lanes have parted. */
  private static int firstUnsafe(List<Node> nodes, Predicate<Node> parts) {
    Deque<Node> loops = new ArrayDeque<>();
    for (Node node : nodes) {
      if (node.is(Control.LOOP)) {
        loops.push(node);
      } else if (node.is(Control.END_LOOP)) {
        loops.pop();
      } else if (parts.test(node) || (node.op().hasEffect() && !node.is(Control.COUNT))) {
        return loops.isEmpty() ? node.id() : loops.getLast().id();
      }
    }
    return nodes.size();
  }

  /**
   * The new form of a node that varies, whose first input is now {@code first}; null to keep it.
   */
  @Nullable Node rewrite(Node node, Node first) {
    if (node.is(Prim.FLOOR) && node.id() < firstUnsafe) {
      boolean known = magnitude(node.input(0)) < Assumption.LIMIT / 2;
      Real x = builder.word(known ? first : builder.node(Assumption.SMALL, first)).asReal();
      Parts parts = split(x);
      floors.put(node, parts);
      return x.minus(parts.fraction).bits().node();
    } else if (node.is(Prim.F2I) && floors.containsKey(node.input(0))) {
      return floors.get(node.input(0)).whole.node();
    }
    Parts parts = floors.get(Fractions.floorOf(node));
    double most = parts != null ? 1 : bound(node);
    if (most < Assumption.LIMIT) {
      magnitudes.put(node, most);
    }
    return parts == null ? null : parts.fraction.bits().node();
  }

  /** Infinite or NaN if it is not known. */
  private double magnitude(Node node) {
    return node.isConstant()
        ? Math.abs(Float.intBitsToFloat(node.immediate()))
        : magnitudes.getOrDefault(node, Double.POSITIVE_INFINITY);
  }

  private double bound(Node node) {
    double first = magnitude(node.input(0));
    return switch ((Prim) node.op()) {
      case FADD, FSUB -> first + magnitude(node.input(1));
      case FMUL -> first * magnitude(node.input(1));
      case FMA -> first * magnitude(node.input(1)) + magnitude(node.input(2));
      case FNEG, FABS -> first;
      default -> Double.POSITIVE_INFINITY;
    };
  }

  /** The nearest integer is negated, so that no zero comes out negative. */
  private Parts split(Real x) {
    Real rounder = x.constant(Exponentials.ROUNDER);
    Real shifted = x.plus(rounder);
    Real rest = x.plus(rounder.minus(shifted));
    Int roundedUp = rest.bits().shiftRight(31);
    // As unsigned bits, a negative rest is greater than any fraction.
    Real fraction =
        builder
            .word(builder.node(Prim.UMIN, rest.bits().node(), rest.plus(1).bits().node()))
            .asReal();
    return new Parts(fraction, shifted.bits().minus(roundedUp).minus(rounder.bits()));
  }
}
