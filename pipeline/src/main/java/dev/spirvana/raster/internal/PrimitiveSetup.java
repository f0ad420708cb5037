package dev.spirvana.raster.internal;

import dev.spirvana.raster.DepthState;
import dev.spirvana.raster.Probe;
import dev.spirvana.raster.Rasterization;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Clips and culls primitives, and hands what is left to a {@link FacetWriter}. One thread uses it.
 */
final class PrimitiveSetup implements Consumer<Primitives> {
  /** The bits of an outcode, each of which says what a corner is outside of. */
  private static final int SIDES = 0xf;

  private static final int NEAR = 1 << 4;
  private static final int FAR = 1 << 5;
  private static final int GUARD_BAND = 1 << 6;
  private static final int NOT_FINITE = 1 << 7;
  private static final int FIRST_CLIP_DISTANCE = 8;
  private static final int FIRST_CULL_DISTANCE = 16;
  private static final int CULL_DISTANCES = 0xff << FIRST_CULL_DISTANCE;

  private final SetupPlan plan;
  private final FacetWriter writer;
  private final @Nullable History history;
  private final int view;
  private final Corner[] corners = {new Corner(), new Corner(), new Corner()};
  private final int[] vertices = new int[3];
  private @Nullable Clipper clipper;
  private Bin bin;

  /**
   * For the history: whether the latest primitive may lie over the pixel, and whether it was cut.
   */
  private boolean overlaps;

  private boolean cut;

  PrimitiveSetup(SetupPlan plan, Bin bin, int view, @Nullable History history) {
    this.plan = plan;
    this.bin = bin;
    this.view = view;
    this.history = history;
    this.writer = new FacetWriter(plan, bin, vertices, history);
    corners[1].s = 1;
    corners[2].t = 1;
  }

  void writeTo(Bin next) {
    bin = next;
    writer.writeTo(next);
  }

  @Override
  public void accept(Primitives source) {
    // Adjacent vertices are skipped: a line has the middle two of four, and a triangle every other
    // of six.
    int size = source.size > 3 ? source.size / 2 : source.size;
    int first = source.size == 4 ? 1 : 0;
    int step = source.size == 6 ? 2 : 1;
    for (int primitive = 0; primitive < source.count; primitive++) {
      int at = primitive * source.size + first;
      vertices[0] = source.corners[at];
      vertices[1] = source.corners[size > 1 ? at + step : at];
      vertices[2] = source.corners[size > 2 ? at + 2 * step : at];
      overlaps = true;
      cut = false;
      Probe.Outcome outcome = setUp(source, size, source.ids[primitive]);
      bin.countPrimitive(outcome);
      if (history != null) {
        boolean drawn = outcome == Probe.Outcome.NOT_COVERED;
        boolean cutAway =
            drawn
                && cut
                && size == 3
                && overlaps
                && plan.rasterization.polygonMode() == Rasterization.PolygonMode.FILL;
        history.addPrimitive(
            cutAway ? Probe.Outcome.CLIPPED : outcome, cutAway || (overlaps && !drawn));
      }
    }
  }

  /** Gives NOT_COVERED for a primitive that goes on to be rasterized. */
  private Probe.Outcome setUp(Primitives source, int size, int id) {
    if (plan.rasterization.discard()) {
      return Probe.Outcome.CULLED;
    }
    int provoking = vertices[plan.openGl ? size - 1 : 0];
    int viewport = plan.viewportRow < 0 ? 0 : source.word(plan.viewportRow, provoking);
    int layer = plan.layerRow < 0 ? view : source.word(plan.layerRow, provoking);
    if (plan.positionRow < 0 || layer < 0 || layer >= plan.target.layers()) {
      return Probe.Outcome.CLIPPED;
    }
    viewport = viewport >= 0 && viewport < plan.windows.length ? viewport : 0;
    Window window = plan.windows[viewport];
    // Loops over so few corners would cost more than they do.
    int first = load(corners[0], source, vertices[0], window);
    int second = size > 1 ? load(corners[1], source, vertices[1], window) : first;
    int third = size > 2 ? load(corners[2], source, vertices[2], window) : first;
    int all = first & second & third;
    int any = first | second | third;
    if (history != null && size == 3) {
      overlaps = history.isUnder(corners, window);
    }
    if ((all & CULL_DISTANCES) != 0) {
      return Probe.Outcome.CULLED;
    } else if ((all & ~GUARD_BAND) != 0 || (any & NOT_FINITE) != 0 || (size == 1 && any != 0)) {
      return Probe.Outcome.CLIPPED;
    }
    writer.begin(
        source,
        provoking,
        plan.primitiveIdRow < 0 ? id : source.word(plan.primitiveIdRow, provoking),
        viewport,
        layer);
    if ((any & ~(SIDES | CULL_DISTANCES)) != 0) {
      cut = true;
      return clipAndDraw(source, size, window);
    }
    corners[0].project(window);
    if (size > 1) {
      corners[1].project(window);
    }
    if (size > 2) {
      corners[2].project(window);
    }
    return draw(source, corners, size);
  }

  private int load(Corner corner, Primitives source, int vertex, Window window) {
    float x = source.real(plan.positionRow, vertex);
    float y = source.real(plan.positionRow + 1, vertex);
    float z = source.real(plan.positionRow + 2, vertex);
    float w = source.real(plan.positionRow + 3, vertex);
    corner.clipX = x;
    corner.clipY = y;
    corner.clipZ = z;
    corner.clipW = w;
    boolean inView =
        Math.abs(x) <= w
            && Math.abs(y) <= w
            && z >= plan.nearZ * w
            && z <= w
            && w > 0
            && w <= Float.MAX_VALUE;
    int outcode = inView ? 0 : outcode(corner, window);
    for (int i = 0; i < plan.clipDistances; i++) {
      outcode |=
          source.real(plan.clipDistanceRow + i, vertex) < 0 ? 1 << (FIRST_CLIP_DISTANCE + i) : 0;
    }
    for (int i = 0; i < plan.cullDistances; i++) {
      outcode |=
          source.real(plan.cullDistanceRow + i, vertex) < 0 ? 1 << (FIRST_CULL_DISTANCE + i) : 0;
    }
    return outcode;
  }

  private int outcode(Corner corner, Window window) {
    double w = corner.clipW;
    int sides =
        (corner.clipX < -w ? 1 : 0)
            | (corner.clipX > w ? 2 : 0)
            | (corner.clipY < -w ? 4 : 0)
            | (corner.clipY > w ? 8 : 0);
    int depth = (corner.clipZ < plan.nearZ * w ? NEAR : 0) | (corner.clipZ > w ? FAR : 0);
    boolean finite = Double.isFinite(corner.clipX + corner.clipY + corner.clipZ + w);
    return sides
        | (plan.clipsDepth ? depth : 0)
        | (corner.inGuardBand(window) ? 0 : GUARD_BAND)
        | (finite ? 0 : NOT_FINITE);
  }

  private Probe.Outcome clipAndDraw(Primitives source, int size, Window window) {
    if (clipper == null) {
      clipper = new Clipper(plan);
    }
    int count = clipper.clip(corners, size, source, vertices, window);
    return count == 0 ? Probe.Outcome.CLIPPED : draw(source, clipper.corners(), count);
  }

  private Probe.Outcome draw(Primitives source, Corner[] shape, int count) {
    if (count == 1) {
      writer.point(shape[0], pointSize(source, shape[0]), true);
    } else if (count == 2) {
      writer.line(shape[0], shape[1]);
    } else {
      return drawPolygon(source, shape, count);
    }
    return Probe.Outcome.NOT_COVERED;
  }

  private Probe.Outcome drawPolygon(Primitives source, Corner[] polygon, int count) {
    long area = Corner.area(polygon[0], polygon[1], polygon[2]);
    for (int i = 3; i < count; i++) {
      area += Corner.area(polygon[0], polygon[i - 1], polygon[i]);
    }
    Rasterization state = plan.rasterization;
    boolean counterClockwise = (area < 0) != plan.openGl;
    boolean front =
        area != 0
            && counterClockwise == (state.frontFace() == Rasterization.FrontFace.COUNTER_CLOCKWISE);
    if (state.cullMode() == (front ? Rasterization.CullMode.FRONT : Rasterization.CullMode.BACK)
        || state.cullMode() == Rasterization.CullMode.FRONT_AND_BACK) {
      return Probe.Outcome.CULLED;
    }
    writer.face(
        front, plan.bias.constant() == 0 && plan.bias.slope() == 0 ? 0 : depthBias(polygon, count));
    if (state.polygonMode() == Rasterization.PolygonMode.FILL) {
      for (int i = 2; i < count; i++) {
        writer.triangle(polygon[0], polygon[i - 1], polygon[i], area);
      }
      return Probe.Outcome.NOT_COVERED;
    }
    for (int i = 0; i < count; i++) {
      if (state.polygonMode() == Rasterization.PolygonMode.LINE) {
        writer.line(polygon[i], polygon[(i + 1) % count]);
      } else {
        writer.point(polygon[i], pointSize(source, polygon[i]), false);
      }
    }
    return Probe.Outcome.NOT_COVERED;
  }

  private float pointSize(Primitives source, Corner corner) {
    return plan.pointSizeRow < 0
        ? 1
        : source.real(plan.pointSizeRow, vertices[corner.s > 0.5 ? 1 : corner.t > 0.5 ? 2 : 0]);
  }

  private double depthBias(Corner[] polygon, int count) {
    // Newell's sums give the normal of the polygon's plane.
    double normalX = 0;
    double normalY = 0;
    double normalZ = 0;
    double deepest = 0;
    for (int i = 0; i < count; i++) {
      Corner a = polygon[i];
      Corner b = polygon[(i + 1) % count];
      normalX += (a.y - b.y) * (a.depth + b.depth - 2 * polygon[0].depth);
      normalY += (a.x - b.x) * (a.depth + b.depth - 2 * polygon[0].depth);
      normalZ += (double) (a.x - b.x) * (a.y + b.y);
      deepest = Math.max(deepest, Math.abs(a.depth));
    }
    double slope =
        normalZ == 0
            ? 0
            : Math.max(Math.abs(normalX), Math.abs(normalY)) / Math.abs(normalZ) * Corner.PIXEL;
    // A float cannot tell all 24-bit codes apart, so their step is two codes.
    double step =
        plan.depthBits == 0
            ? Math.ulp((float) deepest)
            : Math.max(1.0 / ((1 << plan.depthBits) - 1), 0x1p-23);
    DepthState.Bias bias = plan.bias;
    double offset = slope * bias.slope() + step * bias.constant();
    return bias.clamp() > 0
        ? Math.min(offset, bias.clamp())
        : bias.clamp() < 0 ? Math.max(offset, bias.clamp()) : offset;
  }
}
