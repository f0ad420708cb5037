/**
 * The jobs that need no rasterizer and no dispatch: one invocation of a stage, and one call of a
 * function.
 */
@NullMarked
package dev.spirvana.internal.jobs;

import org.jspecify.annotations.NullMarked;
