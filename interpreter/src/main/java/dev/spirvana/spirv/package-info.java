/**
 * SPIR-V as words and instructions: the grammar, the readers for each form that a module is stored
 * in, and the disassembler. Nothing here knows what an instruction means.
 */
@NullMarked
package dev.spirvana.spirv;

import org.jspecify.annotations.NullMarked;
