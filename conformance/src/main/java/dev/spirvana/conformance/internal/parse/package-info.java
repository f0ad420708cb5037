/** Reads AmberScript and VkScript. Nothing here compiles a shader or allocates a resource. */
@NullMarked
package dev.spirvana.conformance.internal.parse;

import org.jspecify.annotations.NullMarked;
