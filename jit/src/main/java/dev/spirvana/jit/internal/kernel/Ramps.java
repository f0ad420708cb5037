package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values of a kernel that follow a root: they are the root plus a scalar, wherever no
 * clamp or test of bounds on the way takes effect. Loads whose indices have one root share the test
 * of its lanes, and need not compute their indices at all.
 */
final class Ramps {
  /** Makes every value a root. */
  static final Ramps NONE = new Ramps(List.of(), node -> true);

  private final Predicate<Node> varying;
  private final Set<Node> own = new HashSet<>();
  private final Map<Node, Node> followed = new HashMap<>();

  Ramps(List<Node> nodes, Predicate<Node> varying) {
    this.varying = varying;
    for (Node node : nodes) {
      own.add(node);
      List<Node> moving = node.inputs().stream().filter(varying).toList();
      if (node.is(Prim.SELECT) ? keepsInBounds(node) : moving.size() == 1 && mayFollow(node)) {
        followed.put(node, moving.getLast());
      }
    }
  }

  private static boolean mayFollow(Node node) {
    return shifts(node) || node.is(Prim.IMIN) || node.is(Prim.IMAX);
  }

  private boolean keepsInBounds(Node select) {
    return select.input(2).isConstant(Builder.NOWHERE)
        && varying.test(select.input(1))
        && conditions(select).stream().allMatch(part -> bounds(part, root(select.input(1))));
  }

  /** The truth values that must all hold for a select to give its first choice. */
  List<Node> conditions(Node select) {
    Set<Node> seen = new LinkedHashSet<>();
    for (Queue<Node> next = new ArrayDeque<>(List.of(select.input(0))); !next.isEmpty(); ) {
      Node part = next.remove();
      if (seen.add(part) && joins(part)) {
        next.addAll(part.inputs());
      }
    }
    return seen.stream().filter(part -> !joins(part)).toList();
  }

  private boolean joins(Node condition) {
    return condition.is(Prim.AND) && varying.test(condition) && own.contains(condition);
  }

  /** Whether a condition asks no more than that a root lie in an interval. */
  private boolean bounds(Node condition, Node root) {
    if (!varying.test(condition)) {
      return true;
    }
    return own.contains(condition)
        && condition.is(Prim.ILT)
        && condition.input(0).flipsSign()
        && !varying.test(condition.input(1))
        && root(condition.input(0)).equals(root);
  }

  /** Whether a node that follows another adds its {@link #scalar} to it. */
  static boolean shifts(Node node) {
    return node.is(Prim.IADD) || node.flipsSign();
  }

  boolean varies(Node node) {
    return varying.test(node);
  }

  /** The input that a node follows; null for a root. */
  @Nullable Node followed(Node node) {
    return followed.get(node);
  }

  /** What a node adds to the one that it follows, or clamps it to. */
  Node scalar(Node node) {
    return node.input(varying.test(node.input(0)) ? 1 : 0);
  }

  Node root(Node node) {
    Node from = followed(node);
    return from == null ? node : root(from);
  }

  /** The scalars whose sum lies between a node's root and the node. */
  List<Node> offsets(Node node) {
    return Stream.iterate(node, followed::containsKey, followed::get)
        .filter(Ramps::shifts)
        .map(this::scalar)
        .toList();
  }
}
