package dev.spirvana.raster;

/** Whose rules for coordinates and interfaces the shaders were written to. */
public enum Conventions {
  /**
   * Row 0 of an attachment is the top of the picture, clip-space depth runs from 0 to w, the first
   * vertex of a primitive gives flat values, and varyings are matched by location.
   */
  VULKAN,

  /**
   * Row 0 of an attachment is the <b>bottom</b> of the picture, as it is for {@code gl_FragCoord},
   * {@code dFdy}, viewports and textures: flip the rows when showing one. Clip-space depth runs
   * from -w to w, the last vertex gives flat values, and varyings are matched by name first.
   */
  OPENGL
}
