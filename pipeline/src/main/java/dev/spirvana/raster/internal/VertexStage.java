package dev.spirvana.raster.internal;

import dev.spirvana.batch.Batch;
import dev.spirvana.device.Device;
import dev.spirvana.device.Prepared;
import dev.spirvana.device.internal.Pool;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.program.Executable;
import dev.spirvana.raster.Draw;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Probe;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.raster.VertexAttribute;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Assembles a job's primitives and shades their vertices, each once if it can. */
final class VertexStage {
  private static final int CACHE_SIZE = 4096;

  private final VertexHarness harness;
  private final Linked linked;

  /** One thread's working memory. */
  static final class Scratch {
    private final Primitives out = new Primitives();

    /**
     * By the low bits of a VertexIndex, the vertex that last had them. Entries are checked, and so
     * never cleared.
     */
    private final int[] cache = new int[CACHE_SIZE];

    private int[] indices = {};
    private int[] instances = {};
    private int count;
  }

  VertexStage(
      Device device,
      ShaderStage stage,
      ShaderStage next,
      PipelineState state,
      Consumer<String> messages) {
    this.harness =
        VertexHarness.of(stage.entry(), state.attributes())
            .feeding(next.entry(), state.conventions());
    this.linked = Linked.of(device, stage, harness, messages);
  }

  Ports outputs() {
    return harness.outputs();
  }

  Executable executable() {
    return linked.executable();
  }

  Prepared.Lease lease() {
    return linked.lease();
  }

  /** Refuses a draw that lacks a buffer. */
  void check(Draw draw) {
    int buffers = draw.vertexBuffers().size();
    if (buffers > VertexHarness.MAX_BUFFERS) {
      throw new InvalidInputException(
          "a draw has at most " + VertexHarness.MAX_BUFFERS + " vertex buffers, not " + buffers);
    }
    for (VertexAttribute attribute : harness.attributes()) {
      if (attribute.buffer() >= buffers) {
        throw new InvalidInputException(
            "the attribute at location %d is in vertex buffer %d, but the draw has %d vertex buffers"
                .formatted(attribute.location(), attribute.buffer(), buffers));
      }
    }
  }

  /** Shades primitives {@code from} to {@code to}, counted through all instances. */
  Primitives run(
      Scratch scratch,
      Prepared.Lease lease,
      Assembly assembly,
      long from,
      long to,
      int view,
      @Nullable Probe probe) {
    Primitives out = scratch.out;
    out.reset(assembly.size());
    scratch.count = 0;
    scratch.indices = Pool.grow(scratch.indices, (int) (to - from) * out.size);
    scratch.instances = Pool.grow(scratch.instances, (int) (to - from) * out.size);
    while (from + out.count < to) {
      long next = from + out.count;
      int first = (int) (next % assembly.primitives());
      int firstCorner = out.count * out.size;
      int firstVertex = scratch.count;
      assembly.assemble(first, (int) Math.min(assembly.primitives(), first + to - next), out);
      number(scratch, firstCorner, assembly.sharesVertices());
      Arrays.fill(
          scratch.instances, firstVertex, scratch.count, (int) (next / assembly.primitives()));
    }
    out.reserveVertices(outputs().size(), scratch.count);
    shade(scratch, lease, assembly.draw(), view, probe);
    return out;
  }

  /**
   * Replaces the VertexIndex of each of one instance's corners with the number of a vertex to
   * shade.
   */
  private static void number(Scratch scratch, int firstCorner, boolean shared) {
    int[] corners = scratch.out.corners;
    int[] indices = scratch.indices;
    int first = scratch.count;
    int count = first;
    for (int corner = firstCorner, end = scratch.out.count * scratch.out.size;
        corner < end;
        corner++) {
      int index = corners[corner];
      int vertex = shared ? scratch.cache[index & (CACHE_SIZE - 1)] : -1;
      if (vertex < first || vertex >= count || indices[vertex] != index) {
        vertex = count++;
        indices[vertex] = index;
        scratch.cache[index & (CACHE_SIZE - 1)] = vertex;
      }
      corners[corner] = vertex;
    }
    scratch.count = count;
  }

  private void shade(
      Scratch scratch, Prepared.Lease lease, Draw draw, int view, @Nullable Probe probe) {
    Batch batch = lease.batch();
    StageIo.setDestination(batch, scratch.out);
    for (int i = 0; i < draw.vertexBuffers().size(); i++) {
      batch.setRegion(VertexHarness.FIRST_BUFFER + i, draw.vertexBuffers().get(i).words(), true);
    }
    Draw.Indices indices = draw.indices();
    batch.parameters()[VertexHarness.BASE_VERTEX] =
        indices == null ? draw.first() : indices.vertexOffset();
    batch.parameters()[VertexHarness.BASE_INSTANCE] = draw.firstInstance();
    for (int first = 0; first < scratch.count; first += StageIo.LANES) {
      int lanes = Math.min(StageIo.LANES, scratch.count - first);
      System.arraycopy(scratch.indices, first, batch.input(VertexHarness.VERTEX), 0, lanes);
      System.arraycopy(scratch.instances, first, batch.input(VertexHarness.INSTANCE), 0, lanes);
      boolean watched = probe != null && announce(probe, batch, lanes, draw);
      StageIo.run(lease, first, lanes, view);
      if (probe != null && watched) {
        probe.afterBatch();
      }
    }
  }

  private boolean announce(Probe probe, Batch batch, int lanes, Draw draw) {
    if (probe.target() instanceof Probe.Vertex vertex) {
      for (int lane = 0; lane < lanes; lane++) {
        if (batch.input(VertexHarness.VERTEX)[lane] == vertex.index()
            && batch.input(VertexHarness.INSTANCE)[lane] + draw.firstInstance()
                == vertex.instance()) {
          probe.beforeBatch(linked.program(), batch, lane, -1);
          return true;
        }
      }
    }
    return false;
  }
}
