package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.device.Device;
import dev.spirvana.device.Prepared;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.program.Executable;
import dev.spirvana.raster.Conventions;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.spirv.ExecutionMode;
import dev.spirvana.spirv.StorageClass;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;

/** Runs a geometry shader on primitives, and cuts the strips that it emits into new ones. */
final class GeometryStage {
  private static final int MAX_VERTICES = 1024;
  private static final int MAX_INVOCATIONS = 128;
  private static final int VERTICES_PER_BATCH = 8192;
  private static final Map<ExecutionMode, Integer> INPUT_CORNERS =
      Map.of(
          ExecutionMode.InputPoints,
          1,
          ExecutionMode.InputLines,
          2,
          ExecutionMode.Triangles,
          3,
          ExecutionMode.InputLinesAdjacency,
          4,
          ExecutionMode.InputTrianglesAdjacency,
          6);

  private final GeometryHarness harness;
  private final Linked linked;
  private final int invocations;
  private final int outputCorners;
  private final boolean provokingLast;

  GeometryStage(
      Device device,
      ShaderStage stage,
      ShaderStage next,
      Ports source,
      int corners,
      Conventions conventions,
      Consumer<String> messages) {
    EntryPoint entry = stage.entry();
    int maxVertices = entry.mode(ExecutionMode.OutputVertices).map(mode -> mode[0]).orElse(0);
    invocations = Math.max(1, entry.mode(ExecutionMode.Invocations).map(mode -> mode[0]).orElse(1));
    if (maxVertices < 0 || maxVertices > MAX_VERTICES || invocations > MAX_INVOCATIONS) {
      throw new InvalidInputException(
          entry.module().name()
              + ": a geometry shader has at most "
              + MAX_INVOCATIONS
              + " invocations of "
              + MAX_VERTICES
              + " vertices");
    }
    INPUT_CORNERS.forEach((mode, wanted) -> {
      if (entry.has(mode) && wanted != corners) {
        throw new InvalidInputException(
            "%s: its input mode %s takes primitives of %d vertices, but it is given ones of %d"
                .formatted(entry.module().name(), mode, wanted, corners));
      }
    });
    outputCorners =
        entry.has(ExecutionMode.OutputPoints)
            ? 1
            : entry.has(ExecutionMode.OutputLineStrip) ? 2 : 3;
    provokingLast = conventions == Conventions.OPENGL;
    int lanes =
        Math.min(StageIo.LANES, Batch.roundUp(VERTICES_PER_BATCH / Math.max(1, maxVertices)));
    harness =
        new GeometryHarness(
            source.feed(entry, conventions),
            corners,
            Ports.of(entry, StorageClass.Output).readBy(next.entry(), conventions),
            maxVertices,
            lanes);
    linked = Linked.of(device, stage, harness, messages);
  }

  Ports outputs() {
    return harness.outputs();
  }

  Executable executable() {
    return linked.executable();
  }

  /** The most primitives that one can turn into. */
  int amplification() {
    return Math.max(1, invocations * harness.maxVertices());
  }

  /** Hands {@code out} to {@code next} after each batch. */
  void run(Primitives source, Primitives out, int view, Consumer<Primitives> next) {
    int total = source.count * invocations;
    int lengthRow = outputs().size();
    executable().expect(total);
    out.reserveVertices(lengthRow + 1, harness.lanes() * harness.maxVertices());
    try (Prepared.Lease lease = linked.lease()) {
      StageIo.setSource(lease.batch(), source);
      StageIo.setDestination(lease.batch(), out);
      for (int first = 0; first < total; first += harness.lanes()) {
        int lanes = Math.min(harness.lanes(), total - first);
        Arrays.fill(out.words, lengthRow * out.stride, (lengthRow + 1) * out.stride, 0);
        StageIo.setInvocations(lease.batch(), source, invocations, first, lanes);
        StageIo.run(lease, 0, lanes, view);
        out.reset(outputCorners);
        for (int lane = 0; lane < lanes; lane++) {
          cutStrips(out, lane, source.ids[(first + lane) / invocations]);
        }
        next.accept(out);
      }
    }
  }

  private void cutStrips(Primitives out, int lane, int id) {
    for (int n = 0; n < harness.maxVertices(); n++) {
      int length = out.word(outputs().size(), n * harness.lanes() + lane);
      if (length == 0) {
        return;
      }
      int primitive = length - outputCorners;
      if (primitive >= 0) {
        int at = out.add(id);
        for (int corner = 0; corner < outputCorners; corner++) {
          int inStrip =
              outputCorners == 3
                  ? Assembly.inTriangleStrip(primitive, corner, provokingLast)
                  : primitive + corner;
          out.corners[at + corner] = (n + 1 - length + inStrip) * harness.lanes() + lane;
        }
      }
    }
  }
}
