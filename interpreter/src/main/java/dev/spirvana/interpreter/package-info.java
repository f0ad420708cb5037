/**
 * The reference engine. It runs one SPIR-V instruction at a time, for all the invocations of a
 * batch that have reached it, and keeps every value where a debugger can read it.
 */
@NullMarked
package dev.spirvana.interpreter;

import org.jspecify.annotations.NullMarked;
