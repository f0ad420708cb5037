/** The work that is timed, and how Spirvana's engines run it. */
@NullMarked
package dev.spirvana.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
