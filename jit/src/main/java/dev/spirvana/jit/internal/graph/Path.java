package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.semantics.Words;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The lanes that reach a point, as a chain of conditions. Keeping the chain, and not just its mask,
 * lets a merge choose by the conditions that tell its lanes apart, which are often the same in all
 * lanes.
 */
final class Path {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private final @Nullable Path parent;
  private final Bool condition;
  private final boolean complete;
  private final int depth;

  /**
   * Each branch splits its path's share among its outcomes, so shares that add up again show that
   * no lane is missing.
   */
  private final BigDecimal share;

  private @Nullable Bool mask;
  private Guards.@Nullable Scope maskScope;

  private Path(@Nullable Path parent, Bool condition, boolean complete, BigDecimal share) {
    this.parent = parent;
    this.condition = condition;
    this.complete = complete;
    this.share = share;
    this.depth = parent == null ? 0 : parent.depth + 1;
  }

  static Path root(Builder builder) {
    return new Path(null, builder.bool(true), true, BigDecimal.ONE);
  }

  /** The lanes of a mask that lies within this path. Merges do not lead back out of it. */
  Path narrowedTo(Bool lanes) {
    return new Path(this, lanes, true, share);
  }

  /** A path for each condition. They exclude each other, and one holds in every lane. */
  List<Path> split(List<Bool> conditions) {
    if (conditions.size() == 1) {
      return List.of(this);
    }
    List<Path> outcomes = new ArrayList<>();
    BigDecimal part = share;
    for (Bool outcome : conditions) {
      part = outcomes.size() < conditions.size() - 1 ? part.multiply(HALF) : part;
      outcomes.add(new Path(this, outcome, false, part));
    }
    return List.copyOf(outcomes);
  }

  /** The lanes of several paths that have none in common. */
  static Path union(List<Path> paths) {
    Path common = common(paths);
    BigDecimal total =
        paths.stream().map(path -> path.share).reduce(BigDecimal.ZERO, BigDecimal::add);
    if (total.compareTo(common.share) == 0) {
      return common;
    }
    return new Path(
        common,
        Words.reduce(Words.map(paths, path -> path.relativeTo(common)), Bool::or),
        false,
        total.stripTrailingZeros());
  }

  /** The narrowest path that holds all of these. */
  static Path common(List<Path> paths) {
    Path common = paths.get(0);
    for (Path path : paths) {
      for (Path other = path; !other.equals(common); ) {
        if (other.depth > common.depth) {
          other = other.parent();
        } else {
          common = common.parent();
        }
      }
    }
    return common;
  }

  private Path parent() {
    return Objects.requireNonNull(parent);
  }

  int depth() {
    return depth;
  }

  boolean holds(Path other) {
    return common(List.of(this, other)).equals(this);
  }

  /** The condition that picks this path's lanes from among those of one that holds it. */
  Bool relativeTo(Path ancestor) {
    Deque<Bool> conditions = new ArrayDeque<>();
    for (Path path = this; !path.equals(ancestor); path = path.parent()) {
      conditions.push(path.condition);
    }
    return conditions.stream().reduce(condition.builder().bool(true), Bool::and);
  }

  /** The lanes, as a value that is valid in {@code scope}. */
  Bool mask(Guards.Scope scope) {
    Deque<Path> unknown = new ArrayDeque<>();
    Path known = this;
    while (!known.complete && (known.maskScope == null || !known.maskScope.isOpen())) {
      unknown.push(known);
      known = known.parent();
    }
    Bool lanes = known.complete ? known.condition : Objects.requireNonNull(known.mask);
    for (Path path : unknown) {
      lanes = lanes.and(path.condition);
      path.mask = lanes;
      path.maskScope = scope;
    }
    return lanes;
  }
}
