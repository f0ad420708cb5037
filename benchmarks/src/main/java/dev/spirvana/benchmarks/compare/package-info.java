/** Times workloads on engines and drivers, each in a process of its own, and reports the ratios. */
@NullMarked
package dev.spirvana.benchmarks.compare;

import org.jspecify.annotations.NullMarked;
