/**
 * Unit tests for shaders: {@link dev.spirvana.junit.Load} injects them, and {@link
 * dev.spirvana.junit.ShaderAssertions} checks values and pictures. With this module on the class
 * path, shaders run checked for undefined behaviour, and their coverage is written as LCOV.
 */
@NullMarked
package dev.spirvana.junit;

import org.jspecify.annotations.NullMarked;
