package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import java.util.List;

/** Loads that share their region and index. */
record LoadGroup(List<Node> loads, LoadPattern.Shape shape, Ramps ramps) {}
