/**
 * The language in which every meaning is written once: typed expressions ({@link
 * dev.spirvana.ir.Real}, {@link dev.spirvana.ir.Int}, {@link dev.spirvana.ir.Bool}) that build a
 * graph of total operations on 32-bit words. Both engines run such graphs.
 */
@NullMarked
package dev.spirvana.ir;

import org.jspecify.annotations.NullMarked;
