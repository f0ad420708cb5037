/** The JIT's tiers, and how a program moves between them. */
@NullMarked
package dev.spirvana.jit.internal;

import org.jspecify.annotations.NullMarked;
