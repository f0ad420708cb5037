package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import java.util.List;

/** Loads that are made together; see {@link LoadPattern#key}. */
record LoadGroup(List<Node> loads, LoadPattern pattern, Ramps ramps) {}
