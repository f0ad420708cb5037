/** A SPIR-V module as types, constants, variables, functions and entry points. */
@NullMarked
package dev.spirvana.model;

import org.jspecify.annotations.NullMarked;
