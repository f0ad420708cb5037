package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.semantics.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Lanes on their way to a block, and what they carry: the words of each promoted variable, phi and
 * value that outlives its loop, by id. The lists are never changed in place.
 */
record Edge(Path path, Map<Integer, List<Int>> values) {
  /**
   * Joins edges, choosing among their values. What only some of them carry can have no later use.
   */
  static Edge merge(List<Edge> edges, Guards guards) {
    List<Path> paths = Words.map(edges, Edge::path);
    Path common = Path.common(paths);
    guards.widenTo(common);
    if (edges.size() == 1) {
      return edges.get(0);
    }
    // The deepest path has the longest condition, so it becomes the default.
    List<Edge> sorted = new ArrayList<>(edges);
    sorted.sort(Comparator.comparingInt(edge -> -edge.path.depth()));
    Map<Integer, List<Int>> merged = new LinkedHashMap<>(sorted.get(0).values);
    for (Edge edge : sorted.subList(1, sorted.size())) {
      Bool taken = edge.path.relativeTo(common);
      merged.keySet().retainAll(edge.values.keySet());
      merged.replaceAll((id, others) -> {
        List<Int> own = Objects.requireNonNull(edge.values.get(id));
        return own.equals(others)
            ? others
            : Words.zip(own, others, (yes, no) -> taken.select(yes, no));
      });
    }
    return new Edge(Path.union(paths), merged);
  }

  Edge along(Path other) {
    return new Edge(other, new LinkedHashMap<>(values));
  }
}
