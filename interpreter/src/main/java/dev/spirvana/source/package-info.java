/**
 * The seam between shader source and SPIR-V. The {@code spirvana-glsl} artifact provides the
 * compiler as a service, so that running SPIR-V needs no native code.
 */
@NullMarked
package dev.spirvana.source;

import org.jspecify.annotations.NullMarked;
