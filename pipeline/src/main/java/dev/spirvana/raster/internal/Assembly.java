package dev.spirvana.raster.internal;

import dev.spirvana.device.internal.Pool;
import dev.spirvana.raster.Conventions;
import dev.spirvana.raster.Draw;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Topology;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers the primitives of one instance of a draw, and finds their vertices. */
final class Assembly {
  private static final Draw NOTHING = Draw.vertices(0);
  private final Topology topology;
  private final boolean provokingLast;
  private final int size;
  private final int step;

  private Draw draw = NOTHING;
  private @Nullable Runs runs;

  /**
   * For each run of indices between restarts, where it starts and the number of its first
   * primitive.
   */
  static final class Runs {
    private int[] starts = new int[1];
    private int[] primitives = new int[2];
    private int count;
  }

  Assembly(PipelineState state) {
    this.topology = state.topology();
    this.provokingLast = state.conventions() == Conventions.OPENGL;
    this.size = corners(state);
    this.step =
        switch (topology) {
          case LINE_STRIP, TRIANGLE_STRIP, TRIANGLE_FAN, LINE_STRIP_WITH_ADJACENCY -> 1;
          case TRIANGLE_STRIP_WITH_ADJACENCY -> 2;
          default -> size;
        };
  }

  /** Finds where a draw's indices restart. Null if it has none. */
  @Nullable Runs findRuns(Draw cut) {
    Draw.Indices indices = cut.indices();
    if (indices == null) {
      return null;
    }
    Runs found = new Runs();
    int restart = -1 >>> (32 - 8 * indices.bytes());
    int start = 0;
    for (int i = 0; i < cut.count(); i++) {
      if (index(indices, cut.first() + i) == restart) {
        addRun(found, start, i - start);
        start = i + 1;
      }
    }
    addRun(found, start, cut.count() - start);
    return found;
  }

  /** Turns to another draw, which is one run unless it has others. */
  void select(Draw next, @Nullable Runs own) {
    draw = next;
    runs = own;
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

  private void addRun(Runs found, int start, int length) {
    if (length >= size) {
      found.starts = Pool.grow(found.starts, found.count + 1);
      found.primitives = Pool.grow(found.primitives, found.count + 2);
      found.starts[found.count] = start;
      found.primitives[found.count + 1] = found.primitives[found.count] + primitivesIn(length);
      found.count++;
    }
  }

  private int primitivesIn(int length) {
    return length < size ? 0 : (length - size) / step + 1;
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
    return runs == null ? primitivesIn(draw.count()) : runs.primitives[runs.count];
  }

  /** Whether primitives may have vertices in common. */
  boolean sharesVertices() {
    return step < size || draw.indices() != null;
  }

  /** Adds primitives {@code from} to {@code to}, with a VertexIndex for each corner. */
  void assemble(int from, int to, Primitives out) {
    Runs cut = runs;
    if (cut == null) {
      assemble(from, to, 0, 0, primitives(), out);
      return;
    }
    int found = Arrays.binarySearch(cut.primitives, 0, cut.count, from);
    for (int run = found >= 0 ? found : -found - 2; cut.primitives[run] < to; run++) {
      assemble(from, to, cut.starts[run], cut.primitives[run], cut.primitives[run + 1], out);
    }
  }

  /**
   * Adds those of them that are in a run, which has the primitives {@code first} to {@code end}.
   */
  private void assemble(int from, int to, int start, int first, int end, Primitives out) {
    Draw.Indices indices = draw.indices();
    for (int primitive = Math.max(from, first); primitive < Math.min(to, end); primitive++) {
      int at = out.add(primitive);
      for (int corner = 0; corner < size; corner++) {
        int position =
            draw.first() + start + position(primitive - first, corner, primitive + 1 == end);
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
