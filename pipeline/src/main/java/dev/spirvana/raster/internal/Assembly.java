package dev.spirvana.raster.internal;

import dev.spirvana.device.internal.Pool;
import dev.spirvana.raster.Conventions;
import dev.spirvana.raster.Draw;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Topology;
import java.util.Arrays;

/**
 * Numbers the primitives of one instance of a draw, and finds their vertices. Threads may share it.
 */
final class Assembly {
  private final Draw draw;
  private final Topology topology;
  private final boolean provokingLast;
  private final int size;
  private final int step;

  /**
   * For each run of indices between restarts, where it starts and the number of its first
   * primitive.
   */
  private int[] runStarts = new int[1];

  private int[] runPrimitives = new int[2];
  private int runs;

  Assembly(PipelineState state, Draw draw) {
    this.draw = draw;
    this.topology = state.topology();
    this.provokingLast = state.conventions() == Conventions.OPENGL;
    this.size = corners(state);
    this.step =
        switch (topology) {
          case LINE_STRIP, TRIANGLE_STRIP, TRIANGLE_FAN, LINE_STRIP_WITH_ADJACENCY -> 1;
          case TRIANGLE_STRIP_WITH_ADJACENCY -> 2;
          default -> size;
        };
    int start = 0;
    Draw.Indices indices = draw.indices();
    if (indices != null && state.primitiveRestart()) {
      int restart = -1 >>> (32 - 8 * indices.bytes());
      for (int i = 0; i < draw.count(); i++) {
        if (index(indices, draw.first() + i) == restart) {
          addRun(start, i - start);
          start = i + 1;
        }
      }
    }
    addRun(start, draw.count() - start);
  }

  /** The vertices of each primitive, with those that are only adjacent. */
  static int corners(PipelineState state) {
    return switch (state.topology()) {
      case POINT_LIST -> 1;
      case LINE_LIST, LINE_STRIP -> 2;
      case TRIANGLE_LIST, TRIANGLE_STRIP, TRIANGLE_FAN -> 3;
      case LINE_LIST_WITH_ADJACENCY, LINE_STRIP_WITH_ADJACENCY -> 4;
      case TRIANGLE_LIST_WITH_ADJACENCY, TRIANGLE_STRIP_WITH_ADJACENCY -> 6;
      case PATCH_LIST -> state.patchControlPoints();
    };
  }

  private void addRun(int start, int length) {
    if (length >= size) {
      runStarts = Pool.grow(runStarts, runs + 1);
      runPrimitives = Pool.grow(runPrimitives, runs + 2);
      runStarts[runs] = start;
      runPrimitives[runs + 1] = runPrimitives[runs] + (length - size) / step + 1;
      runs++;
    }
  }

  private static int index(Draw.Indices indices, int number) {
    int at = indices.offset() + number * indices.bytes();
    return (indices.buffer().words()[at >> 2] >>> (8 * at)) & (-1 >>> (32 - 8 * indices.bytes()));
  }

  Draw draw() {
    return draw;
  }

  int size() {
    return size;
  }

  /** The primitives in one instance. */
  int primitives() {
    return runPrimitives[runs];
  }

  /** Whether primitives may have vertices in common. */
  boolean sharesVertices() {
    return step < size || draw.indices() != null;
  }

  /** Adds primitives {@code from} to {@code to}, with a VertexIndex for each corner. */
  void assemble(int from, int to, Primitives out) {
    int found = Arrays.binarySearch(runPrimitives, 0, runs, from);
    int run = found >= 0 ? found : -found - 2;
    Draw.Indices indices = draw.indices();
    for (int primitive = from; primitive < to; primitive++) {
      run += primitive == runPrimitives[run + 1] ? 1 : 0;
      int at = out.add(primitive);
      int inRun = primitive - runPrimitives[run];
      boolean last = primitive + 1 == runPrimitives[run + 1];
      for (int corner = 0; corner < size; corner++) {
        int position = draw.first() + runStarts[run] + position(inRun, corner, last);
        out.corners[at + corner] =
            indices == null ? position : index(indices, position) + indices.vertexOffset();
      }
    }
  }

  private int position(int primitive, int corner, boolean last) {
    if (step == size) {
      return primitive * size + corner;
    }
    return switch (topology) {
      case TRIANGLE_STRIP -> inTriangleStrip(primitive, corner, provokingLast);
      case TRIANGLE_FAN -> {
        int turned = provokingLast ? (corner + 2) % 3 : corner;
        yield turned == 2 ? 0 : primitive + 1 + turned;
      }
      case TRIANGLE_STRIP_WITH_ADJACENCY -> inAdjacentStrip(primitive, corner, last);
      default -> primitive + corner;
    };
  }

  /** Every other triangle swaps the two corners that do not provoke it, so that all wind alike. */
  static int inTriangleStrip(int triangle, int corner, boolean provokingLast) {
    return triangle + (triangle % 2 == 0 ? corner : ((provokingLast ? 4 : 3) - corner) % 3);
  }

  private int inAdjacentStrip(int triangle, int corner, boolean last) {
    boolean odd = triangle % 2 == 1;
    int mirrored = odd ? ((provokingLast ? 8 : 6) - corner) % 6 : corner;
    return 2 * triangle
        + switch (mirrored) {
          case 1 -> triangle == 0 ? 1 : -2;
          case 3 -> last ? 5 : 6;
          case 5 -> 3;
          default -> mirrored;
        };
  }
}
