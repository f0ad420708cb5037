/**
 * Checked execution and coverage, as observers of the interpreter. {@link
 * dev.spirvana.check.CheckedEngine} finds undefined behaviour; {@link dev.spirvana.check.Shadow}
 * follows any kind of suspect value from where it arose to where it matters.
 */
@NullMarked
package dev.spirvana.check;

import org.jspecify.annotations.NullMarked;
