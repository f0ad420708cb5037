/** An engine with its threads and prepared programs, and the compute dispatches that run on it. */
@NullMarked
package dev.spirvana.device;

import org.jspecify.annotations.NullMarked;
