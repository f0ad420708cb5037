/**
 * Runs nodes over a batch of lanes: one array per value and one plain loop per operation. The
 * interpreter runs each instruction this way, and the JIT whatever it has not compiled.
 */
@NullMarked
package dev.spirvana.batch;

import org.jspecify.annotations.NullMarked;
