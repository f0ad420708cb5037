/** Holds the core benchmarks against recorded floors. */
@NullMarked
package dev.spirvana.benchmarks.guard;

import org.jspecify.annotations.NullMarked;
