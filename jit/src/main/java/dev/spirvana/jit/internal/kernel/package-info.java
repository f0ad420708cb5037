/**
 * Generates kernels with ASM, and warms them up. This package alone knows the Vector API, and only
 * by name, so that everything loads without {@code jdk.incubator.vector}.
 */
@NullMarked
package dev.spirvana.jit.internal.kernel;

import org.jspecify.annotations.NullMarked;
