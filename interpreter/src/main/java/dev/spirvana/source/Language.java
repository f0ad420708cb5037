package dev.spirvana.source;

/** A shading language, or a dialect of one. */
public enum Language {
  /** GLSL as Vulkan defines it: uniforms in blocks, and locations on inputs and outputs. */
  VULKAN_GLSL,
  /** Desktop GLSL 110 to 460 and GLSL ES 100 to 320, as OpenGL and WebGL accept them. */
  OPENGL_GLSL,
  /** A {@code mainImage} function. The runtime sets {@code iResolution} to the target's size. */
  SHADERTOY,
  HLSL;

  /**
   * Whether the shader expects OpenGL's conventions, which the runtime applies because the SPIR-V
   * itself is Vulkan's: window and clip-space y point up, clip-space depth runs from -1 to 1, and
   * varyings and resources are matched between stages by name, their numbers being arbitrary.
   */
  public boolean usesOpenGlConventions() {
    return this == OPENGL_GLSL || this == SHADERTOY;
  }
}
