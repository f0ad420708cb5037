/** Carries out a parsed script's commands on a device. */
@NullMarked
package dev.spirvana.conformance.internal.run;

import org.jspecify.annotations.NullMarked;
