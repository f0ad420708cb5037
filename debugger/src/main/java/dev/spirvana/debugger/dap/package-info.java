/** The Debug Adapter Protocol, through which editors drive the debugger. */
@NullMarked
package dev.spirvana.debugger.dap;

import org.jspecify.annotations.NullMarked;
