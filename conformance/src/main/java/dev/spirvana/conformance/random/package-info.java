/** Makes random valid compute shaders from seeds, and checks that all engines agree on them. */
@NullMarked
package dev.spirvana.conformance.random;

import org.jspecify.annotations.NullMarked;
