/**
 * The API for running shaders. Start at {@link dev.spirvana.Shader}: load one, set its values, and
 * run, dispatch, render or call it.
 */
@NullMarked
package dev.spirvana;

import org.jspecify.annotations.NullMarked;
