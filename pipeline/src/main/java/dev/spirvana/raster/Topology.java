package dev.spirvana.raster;

/** How a draw's vertices make primitives, in Vulkan's order. */
public enum Topology {
  POINT_LIST,
  LINE_LIST,
  LINE_STRIP,
  TRIANGLE_LIST,
  TRIANGLE_STRIP,
  TRIANGLE_FAN,
  LINE_LIST_WITH_ADJACENCY,
  LINE_STRIP_WITH_ADJACENCY,
  TRIANGLE_LIST_WITH_ADJACENCY,
  TRIANGLE_STRIP_WITH_ADJACENCY,
  PATCH_LIST
}
