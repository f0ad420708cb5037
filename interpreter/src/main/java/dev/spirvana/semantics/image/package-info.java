/** How images are addressed, sampled, read and written. */
@NullMarked
package dev.spirvana.semantics.image;

import org.jspecify.annotations.NullMarked;
