/** The commands of the terminal debugger, apart from any terminal. */
@NullMarked
package dev.spirvana.debugger.console;

import org.jspecify.annotations.NullMarked;
