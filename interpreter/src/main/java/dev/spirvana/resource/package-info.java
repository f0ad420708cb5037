/** Buffers, images and samplers, and the table of texel formats. */
@NullMarked
package dev.spirvana.resource;

import org.jspecify.annotations.NullMarked;
