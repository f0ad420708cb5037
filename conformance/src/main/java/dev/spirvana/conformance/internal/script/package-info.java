/** What a script declares and commands, whichever of the two languages it is written in. */
@NullMarked
package dev.spirvana.conformance.internal.script;

import org.jspecify.annotations.NullMarked;
