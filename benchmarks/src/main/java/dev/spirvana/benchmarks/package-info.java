/** The commands of {@code benchmarks/run}. */
@NullMarked
package dev.spirvana.benchmarks;

import org.jspecify.annotations.NullMarked;
