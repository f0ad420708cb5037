/** The meaning of every instruction, written once for both engines, in a file per family. */
@NullMarked
package dev.spirvana.semantics;

import org.jspecify.annotations.NullMarked;
