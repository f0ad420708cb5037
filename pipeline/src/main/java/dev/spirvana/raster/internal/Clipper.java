package dev.spirvana.raster.internal;

import java.util.Arrays;

/**
 * Clips a line or a triangle against the guard band, the depth range and the shader's distances. An
 * edge is always cut from its inner end towards its outer one, so that primitives which share it
 * get the same new corner.
 */
final class Clipper {
  /** A point is x, y, z, w, s, t, and then its distance from each plane. */
  private static final int FIRST_PLANE = 6;

  private static final int FIXED_PLANES = 6;

  private final SetupPlan plan;
  private final int width;
  private final Corner[] corners;
  private double[] points;
  private double[] spare;

  Clipper(SetupPlan plan) {
    int most = 2 * (3 + FIXED_PLANES + plan.clipDistances);
    this.plan = plan;
    this.width = FIRST_PLANE + FIXED_PLANES + plan.clipDistances;
    this.points = new double[most * width];
    this.spare = new double[most * width];
    this.corners = new Corner[most];
    Arrays.setAll(corners, i -> new Corner());
  }

  /** What {@link #clip} left, on the screen. */
  Corner[] corners() {
    return corners;
  }

  /** Gives the number of corners that are left of a primitive with {@code size} of them. */
  int clip(Corner[] given, int size, Primitives source, int[] vertices, Window window) {
    for (int i = 0; i < size; i++) {
      load(i * width, given[i], source, vertices[i], window);
    }
    int count = size;
    for (int plane = FIRST_PLANE; plane < width && count >= size; plane++) {
      count = cut(plane, count, size > 2);
    }
    for (int i = 0; i < count; i++) {
      if (!store(i * width, corners[i], window)) {
        return 0;
      }
    }
    return count < size ? 0 : count;
  }

  private void load(int at, Corner corner, Primitives source, int vertex, Window window) {
    double x = corner.clipX * window.scaleX() + corner.clipW * window.offsetX();
    double y = corner.clipY * window.scaleY() + corner.clipW * window.offsetY();
    double guard = Corner.GUARD_BAND * corner.clipW;
    points[at] = corner.clipX;
    points[at + 1] = corner.clipY;
    points[at + 2] = corner.clipZ;
    points[at + 3] = corner.clipW;
    points[at + 4] = corner.s;
    points[at + 5] = corner.t;
    int plane = at + FIRST_PLANE;
    points[plane++] = plan.clipsDepth ? corner.clipZ - plan.nearZ * corner.clipW : 0;
    points[plane++] = plan.clipsDepth ? corner.clipW - corner.clipZ : 0;
    points[plane++] = guard + x;
    points[plane++] = guard - x;
    points[plane++] = guard + y;
    points[plane++] = guard - y;
    for (int i = 0; i < plan.clipDistances; i++) {
      points[plane++] = source.real(plan.clipDistanceRow + i, vertex);
    }
  }

  private int cut(int plane, int count, boolean closed) {
    int kept = 0;
    for (int i = 0; i < count && kept + 2 <= corners.length; i++) {
      int here = i * width;
      int next = (i + 1) % count * width;
      boolean inside = points[here + plane] >= 0;
      if (inside) {
        System.arraycopy(points, here, spare, kept++ * width, width);
      }
      if ((closed || i == 0) && inside != (points[next + plane] >= 0)) {
        intersect(inside ? here : next, inside ? next : here, plane, kept++ * width);
      }
    }
    double[] result = spare;
    spare = points;
    points = result;
    return kept;
  }

  private void intersect(int inner, int outer, int plane, int to) {
    double length = points[inner + plane] - points[outer + plane];
    // Both weights are divided out, because 1 - weight would lose a corner that is very far away.
    double innerWeight = -points[outer + plane] / length;
    double outerWeight = points[inner + plane] / length;
    for (int i = 0; i < width; i++) {
      spare[to + i] = points[inner + i] * innerWeight + points[outer + i] * outerWeight;
    }
  }

  private boolean store(int at, Corner corner, Window window) {
    corner.clipX = points[at];
    corner.clipY = points[at + 1];
    corner.clipZ = points[at + 2];
    corner.clipW = points[at + 3];
    corner.s = points[at + 4];
    corner.t = points[at + 5];
    corner.project(window);
    int limit = (int) (2 * Corner.GUARD_BAND * Corner.PIXEL);
    corner.x = Math.clamp(corner.x, -limit, limit);
    corner.y = Math.clamp(corner.y, -limit, limit);
    return corner.clipW > 0;
  }
}
