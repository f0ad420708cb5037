/** The engines that compile programs: {@link dev.spirvana.jit.Jit} is the way in. */
@NullMarked
package dev.spirvana.jit;

import org.jspecify.annotations.NullMarked;
