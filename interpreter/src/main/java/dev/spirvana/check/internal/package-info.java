/** What checked execution shares with the debugger. */
@NullMarked
package dev.spirvana.check.internal;

import org.jspecify.annotations.NullMarked;
