/** Working memory that jobs reuse. */
@NullMarked
package dev.spirvana.internal.memory;

import org.jspecify.annotations.NullMarked;
