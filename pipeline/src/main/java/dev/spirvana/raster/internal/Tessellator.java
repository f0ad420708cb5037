package dev.spirvana.raster.internal;

import dev.spirvana.device.internal.Pool;
import dev.spirvana.raster.Conventions;
import dev.spirvana.spirv.ExecutionMode;
import java.util.Arrays;
import java.util.function.Predicate;

/**
 * Subdivides the domain of a patch. It keeps its last result, which the next patch often shares.
 */
final class Tessellator {
  /** Four outer levels and then two inner ones. */
  static final int LEVELS = 6;

  static final int INNER = 4;

  private static final int MAX_LEVEL = 64;

  /**
   * Coordinates are multiples of the inverse, so that 1 - x is exact and neighbouring patches meet.
   */
  private static final double GRID = 0x1p23;

  /** The shape of a patch. */
  enum Domain {
    ISOLINES(2),
    TRIANGLES(3),
    QUADS(4);

    private final int outerLevels;

    Domain(int outerLevels) {
      this.outerLevels = outerLevels;
    }
  }

  /** How a level cuts an edge. */
  enum Spacing {
    EQUAL,
    FRACTIONAL_EVEN,
    FRACTIONAL_ODD
  }

  /** With {@code reversed}, triangles have a negative area in (u, v). */
  record Mode(Domain domain, Spacing spacing, boolean reversed, boolean points) {
    static Mode of(Predicate<ExecutionMode> has, Conventions conventions) {
      return new Mode(
          has.test(ExecutionMode.Isolines)
              ? Domain.ISOLINES
              : has.test(ExecutionMode.Quads) ? Domain.QUADS : Domain.TRIANGLES,
          has.test(ExecutionMode.SpacingFractionalEven)
              ? Spacing.FRACTIONAL_EVEN
              : has.test(ExecutionMode.SpacingFractionalOdd)
                  ? Spacing.FRACTIONAL_ODD
                  : Spacing.EQUAL,
          has.test(ExecutionMode.VertexOrderCw) == (conventions == Conventions.OPENGL),
          has.test(ExecutionMode.PointMode));
    }

    int corners() {
      return points ? 1 : domain == Domain.ISOLINES ? 2 : 3;
    }
  }

  /**
   * An edge cut into segments, all {@code 1 / level} long but for two shorter ones near the middle.
   */
  private record Cut(int segments, double level) {
    static Cut of(Spacing spacing, float wanted) {
      double least = spacing == Spacing.FRACTIONAL_EVEN ? 2 : 1;
      double level =
          wanted > least
              ? Math.min(wanted, spacing == Spacing.FRACTIONAL_ODD ? MAX_LEVEL - 1 : MAX_LEVEL)
              : least;
      int whole = (int) Math.ceil(level);
      return switch (spacing) {
        case EQUAL -> new Cut(whole, whole);
        case FRACTIONAL_EVEN -> new Cut(whole + whole % 2, level);
        case FRACTIONAL_ODD -> new Cut(whole | 1, level);
      };
    }

    double at(int point) {
      if (2 * point > segments) {
        return 1 - at(segments - point);
      }
      return snap(point < segments / 2 ? point / level : 0.5 - segments % 2 * 0.5 / level);
    }
  }

  private final float[] levels = new float[LEVELS];
  private final Primitives mesh = new Primitives();
  private Mode mode = new Mode(Domain.TRIANGLES, Spacing.EQUAL, false, false);
  private int[] us = {};
  private int[] vs = {};
  private int points;

  void subdivide(Mode wanted, float[] given) {
    if (wanted.equals(mode) && Arrays.equals(given, levels)) {
      return;
    }
    mode = wanted;
    System.arraycopy(given, 0, levels, 0, LEVELS);
    points = 0;
    mesh.reset(mode.domain == Domain.ISOLINES ? 2 : 3);
    for (int i = 0; i < mode.domain.outerLevels; i++) {
      if (levels[i] <= 0 || Float.isNaN(levels[i])) {
        return;
      }
    }
    switch (mode.domain) {
      case ISOLINES -> isolines();
      case TRIANGLES -> triangles();
      case QUADS -> quads();
    }
  }

  int points() {
    return points;
  }

  /**
   * Copies the bits of the coordinates, as vertices from {@code first} on, and adds the primitives.
   */
  void copyTo(int[] u, int[] v, int first, Primitives out, int id) {
    System.arraycopy(us, 0, u, first, points);
    System.arraycopy(vs, 0, v, first, points);
    for (int primitive = 0; primitive < (mode.points ? points : mesh.count); primitive++) {
      int at = out.add(id);
      for (int corner = 0; corner < out.size; corner++) {
        out.corners[at + corner] =
            first + (mode.points ? primitive : mesh.corners[primitive * mesh.size + corner]);
      }
    }
  }

  private void isolines() {
    Cut across = Cut.of(Spacing.EQUAL, levels[0]);
    Cut along = cut(1);
    for (int line = 0; line < across.segments; line++) {
      point(0, across.at(line));
      for (int i = 1; i <= along.segments; i++) {
        int at = mesh.add(0);
        mesh.corners[at] = points - 1;
        mesh.corners[at + 1] = point(along.at(i), across.at(line));
      }
    }
  }

  private void triangles() {
    int[][] ring = border(new int[] {0, 1, 0}, new int[] {0, 0, 1}, new int[] {1, 2, 0});
    if (points == 3 && cut(INNER).segments == 1) {
      triangle(0, 1, 2);
      return;
    }
    Cut inner = innerCut(0);
    for (int depth = 1; 2 * depth <= inner.segments; depth++) {
      int length = inner.segments - 2 * depth;
      int first = points;
      double inset = inner.at(depth) * 2 / 3;
      int[][] next = new int[3][length + 1];
      for (int side = 0; side < 3; side++) {
        for (int i = 0; i < length; i++) {
          double ahead = inner.at(depth + i) - inset / 2;
          double[] weights = {1 - ahead - inset, ahead, inset};
          next[side][i] = point(weights[(4 - side) % 3], weights[(5 - side) % 3]);
        }
        next[side][length] = side == 2 ? first : points;
      }
      if (length == 0) {
        point(1.0 / 3, 1.0 / 3);
      } else if (length == 1) {
        triangle(first, first + 1, first + 2);
      }
      stitch(ring, next);
      ring = next;
    }
  }

  private void quads() {
    int[][] ring = border(new int[] {0, 1, 1, 0}, new int[] {0, 0, 1, 1}, new int[] {1, 2, 3, 0});
    if (points == 4 && cut(INNER).segments == 1 && cut(INNER + 1).segments == 1) {
      triangle(0, 1, 2);
      triangle(0, 2, 3);
      return;
    }
    Cut alongU = innerCut(0);
    Cut alongV = innerCut(1);
    int columns = alongU.segments - 1;
    int rows = alongV.segments - 1;
    int first = points;
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        int at = point(alongU.at(column + 1), alongV.at(row + 1));
        if (row > 0 && column > 0) {
          triangle(at - columns - 1, at - columns, at);
          triangle(at - columns - 1, at, at - 1);
        }
      }
    }
    int last = points - 1;
    stitch(
        ring,
        new int[][] {
          run(first, 1, columns),
          run(first + columns - 1, columns, rows),
          run(last, -1, columns),
          run(last - columns + 1, -columns, rows)
        });
  }

  private static int[] run(int first, int step, int count) {
    int[] run = new int[count];
    Arrays.setAll(run, i -> first + i * step);
    return run;
  }

  /**
   * Cuts the sides that join the corners, each by its outer level, and gives their points with both
   * ends.
   */
  private int[][] border(int[] u, int[] v, int[] level) {
    int[][] sides = new int[u.length][];
    for (int side = 0; side < u.length; side++) {
      int next = (side + 1) % u.length;
      Cut cut = cut(level[side]);
      sides[side] = new int[cut.segments + 1];
      for (int i = 0; i < cut.segments; i++) {
        sides[side][i] =
            point(
                u[side] + (u[next] - u[side]) * cut.at(i),
                v[side] + (v[next] - v[side]) * cut.at(i));
      }
      sides[side][cut.segments] = next == 0 ? 0 : points;
    }
    return sides;
  }

  /**
   * Fills the band between two rings, side by side, always taking the segment whose middle comes
   * first.
   */
  private void stitch(int[][] outerRing, int[][] innerRing) {
    for (int side = 0; side < outerRing.length; side++) {
      int[] outer = outerRing[side];
      int[] inner = innerRing[side];
      int i = 0;
      int j = 0;
      while (i + 1 < outer.length || j + 1 < inner.length) {
        if (j + 1 == inner.length
            || (i + 1 < outer.length
                && (2 * i + 1) * (inner.length + 1) <= (2 * j + 3) * (outer.length - 1))) {
          triangle(outer[i], outer[i + 1], inner[j]);
          i++;
        } else {
          triangle(outer[i], inner[j + 1], inner[j]);
          j++;
        }
      }
    }
  }

  private Cut cut(int level) {
    return Cut.of(mode.spacing, levels[level]);
  }

  /** Once anything is subdivided, an inner level of 1 counts as a little more. */
  private Cut innerCut(int axis) {
    Cut cut = cut(INNER + axis);
    return cut.segments > 1 ? cut : Cut.of(mode.spacing, Math.nextUp(1f));
  }

  private static double snap(double coordinate) {
    return Math.rint(coordinate * GRID) / GRID;
  }

  private int point(double u, double v) {
    us = Pool.grow(us, points + 1);
    vs = Pool.grow(vs, points + 1);
    us[points] = Float.floatToRawIntBits((float) snap(u));
    vs[points] = Float.floatToRawIntBits((float) snap(v));
    return points++;
  }

  private void triangle(int a, int b, int c) {
    int at = mesh.add(0);
    mesh.corners[at] = a;
    mesh.corners[at + 1] = mode.reversed ? c : b;
    mesh.corners[at + 2] = mode.reversed ? b : c;
  }
}
