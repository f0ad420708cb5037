/** Runs one batch forwards and backwards, and reads what a lane of it holds. */
@NullMarked
package dev.spirvana.debugger.internal.replay;

import org.jspecify.annotations.NullMarked;
