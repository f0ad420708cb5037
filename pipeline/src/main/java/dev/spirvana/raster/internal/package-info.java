/**
 * How a draw runs. It is cut into jobs, each of which assembles, shades, sets up and bins some
 * primitives. After each wave of jobs, threads take tiles and rasterize their primitives in order.
 * Where a shader could tell, the shapes of tiles and batches do not depend on the threads.
 */
@NullMarked
package dev.spirvana.raster.internal;

import org.jspecify.annotations.NullMarked;
