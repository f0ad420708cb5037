/**
 * Compiles GLSL and HLSL to SPIR-V with shaderc. OpenGL's dialects, which shaderc does not take,
 * are preprocessed, rewritten token by token into Vulkan GLSL and compiled; the user's names, files
 * and lines are then put back into the module.
 */
@NullMarked
package dev.spirvana.glsl;

import org.jspecify.annotations.NullMarked;
