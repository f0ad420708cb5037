package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import java.util.ArrayDeque;
import java.util.Deque;

/** Keeps the code of each path inside a guard, so that it can be skipped when no lane takes it. */
final class Guards {
  /** Deeper paths share their guard, so that passes over the tree may recurse. */
  private static final int DEEPEST = 48;

  /** A stretch of nodes that run, or are skipped, together. */
  static final class Scope {
    private final Path path;
    private final int start;
    private final boolean guard;
    private boolean open = true;

    private Scope(Path path, int start, boolean guard) {
      this.path = path;
      this.start = start;
      this.guard = guard;
    }

    boolean isOpen() {
      return open;
    }

    int start() {
      return start;
    }
  }

  private final Builder builder;
  private final Deque<Scope> scopes = new ArrayDeque<>();

  Guards(Builder builder, Path root) {
    this.builder = builder;
    scopes.push(new Scope(root, 0, false));
  }

  Bool mask(Path path) {
    return path.mask(scopes.element());
  }

  /** Ends the guards that lanes of this path might skip. */
  void widenTo(Path path) {
    while (scopes.element().guard && !scopes.element().path.holds(path)) {
      endGuard();
    }
  }

  /** Starts a path's code. A loop {@code needsGuard}: it must not run for no lanes. */
  void enter(Path path, boolean needsGuard) {
    widenTo(path);
    Path outer =
        scopes.stream().filter(scope -> scope.guard).findFirst().orElse(scopes.getLast()).path;
    if (!outer.equals(path) && (needsGuard || scopes.size() < DEEPEST)) {
      builder.node(Control.GUARD, path.relativeTo(outer).node(), mask(path).node());
      scopes.push(new Scope(path, builder.size(), true));
    }
  }

  /**
   * Starts nodes that may yet be {@linkplain #abandon abandoned}; guards around it stay open
   * meanwhile.
   */
  Scope begin() {
    scopes.push(new Scope(scopes.element().path, builder.size(), false));
    return scopes.element();
  }

  /** Ends the guards that were started since {@link #begin}. */
  void widenTo(Scope scope) {
    while (!scopes.element().equals(scope)) {
      endGuard();
    }
  }

  void end(Scope scope) {
    widenTo(scope);
    scopes.pop().open = false;
  }

  void abandon(Scope scope) {
    end(scope);
    builder.truncate(scope.start);
  }

  private void endGuard() {
    Scope scope = scopes.pop();
    scope.open = false;
    builder.forget(scope.start, node -> true);
    builder.node(Control.END_GUARD);
  }
}
