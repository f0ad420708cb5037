/**
 * What engines run and how they are called. A {@link dev.spirvana.program.Program} is an entry
 * point, the shapes of its resources, and a {@link dev.spirvana.program.Harness} that feeds it and
 * takes its results.
 */
@NullMarked
package dev.spirvana.program;

import org.jspecify.annotations.NullMarked;
