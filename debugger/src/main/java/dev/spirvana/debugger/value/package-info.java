/** The values that a stopped shader holds, and expressions over them. */
@NullMarked
package dev.spirvana.debugger.value;

import org.jspecify.annotations.NullMarked;
