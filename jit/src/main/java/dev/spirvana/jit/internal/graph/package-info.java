/**
 * From SPIR-V to an optimised tree of nodes. {@link dev.spirvana.jit.internal.graph.Flattener}
 * inlines calls, promotes variables and turns branches into masks; {@link
 * dev.spirvana.jit.internal.graph.Optimizer} simplifies what is the same in all lanes; {@link
 * dev.spirvana.jit.internal.graph.TreeBuilder} drops dead nodes and hoists the rest.
 */
@NullMarked
package dev.spirvana.jit.internal.graph;

import org.jspecify.annotations.NullMarked;
