/** JMH benchmarks of the engines' core, of loading and of single calls. */
@NullMarked
package dev.spirvana.benchmarks.jmh;

import org.jspecify.annotations.NullMarked;
