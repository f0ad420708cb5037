/**
 * How a draw runs. It is cut into jobs, each of which assembles, shades, sets up and bins some
 * primitives. After each wave of jobs, threads take tiles and rasterize their primitives in order.
 * The shapes of jobs, waves, tiles and batches never depend on the number of threads.
 */
@NullMarked
package dev.spirvana.raster.internal;

import org.jspecify.annotations.NullMarked;
