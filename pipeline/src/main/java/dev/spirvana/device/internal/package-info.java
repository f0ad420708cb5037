/** Working memory that jobs reuse. */
@NullMarked
package dev.spirvana.device.internal;

import org.jspecify.annotations.NullMarked;
