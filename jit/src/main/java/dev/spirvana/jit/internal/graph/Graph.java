package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Node;
import java.util.List;

/**
 * A whole program as one list of nodes, structured by {@link Control}.
 *
 * @param privateRows the rows of lane-private memory; 0 if every variable was promoted
 */
public record Graph(List<Node> nodes, List<SourceLoop> loops, int privateRows, int workgroupBytes) {
  Graph with(List<Node> others) {
    return new Graph(others, loops, privateRows, workgroupBytes);
  }
}
