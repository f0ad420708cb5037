package dev.spirvana.raster.internal;

import dev.spirvana.device.Device;
import dev.spirvana.device.Prepared;
import dev.spirvana.device.internal.Pool;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.program.Executable;
import dev.spirvana.raster.Draw;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Probe;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.raster.Topology;
import dev.spirvana.source.Stage;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The stages before rasterization, joined. */
final class FrontEnd {
  private static final int VERTICES_PER_JOB = 3072;
  private static final int PATCHES_PER_JOB = 32;
  private static final int EMITTED_PER_JOB = 8192;
  private static final Pool<Scratch> SCRATCH = new Pool<>(Scratch::new);

  private final VertexStage vertex;
  private final @Nullable TessellationStage tessellation;
  private final @Nullable GeometryStage geometry;
  private final Ports outputs;
  private final int primitivesPerJob;

  private static final class Scratch {
    final VertexStage.Scratch vertex = new VertexStage.Scratch();
    final TessellationStage.Scratch tessellation = new TessellationStage.Scratch();
    final Primitives emitted = new Primitives();
  }

  FrontEnd(
      Device device,
      ShaderStage first,
      Map<Stage, ShaderStage> stages,
      PipelineState state,
      Consumer<String> messages) {
    ShaderStage control = stages.get(Stage.TESSELLATION_CONTROL);
    ShaderStage evaluation = stages.get(Stage.TESSELLATION_EVALUATION);
    ShaderStage last = stages.get(Stage.GEOMETRY);
    if ((control == null) != (evaluation == null)
        || (control != null) != (state.topology() == Topology.PATCH_LIST)) {
      throw new InvalidInputException(
          "tessellation takes a control shader, an evaluation shader and the topology PATCH_LIST: give all three or none");
    }
    ShaderStage fragment = stages.getOrDefault(Stage.FRAGMENT, EmptyShader.STAGE);
    ShaderStage second = control != null ? control : last != null ? last : fragment;
    vertex = new VertexStage(device, first, second, state, messages);
    tessellation =
        control == null || evaluation == null
            ? null
            : new TessellationStage(
                device,
                control,
                evaluation,
                last != null ? last : fragment,
                vertex.outputs(),
                state,
                messages);
    Ports source = tessellation == null ? vertex.outputs() : tessellation.outputs();
    int corners = tessellation == null ? Assembly.corners(state) : tessellation.corners();
    geometry =
        last == null
            ? null
            : new GeometryStage(
                device, last, fragment, source, corners, state.conventions(), messages);
    outputs = geometry == null ? source : geometry.outputs();
    int most = tessellation == null ? VERTICES_PER_JOB / Math.max(3, corners) : PATCHES_PER_JOB;
    primitivesPerJob =
        geometry == null
            ? most
            : Math.max(1, Math.min(most, EMITTED_PER_JOB / geometry.amplification()));
  }

  /** The outputs of the last stage. */
  Ports outputs() {
    return outputs;
  }

  int primitivesPerJob() {
    return primitivesPerJob;
  }

  /** Whether a job may give many more primitives than it takes. */
  boolean amplifies() {
    return tessellation != null || geometry != null;
  }

  /** Checks a draw, and lets the engine get ready for it. */
  void expect(Draw draw) {
    vertex.check(draw);
    vertex.executable().expect((long) draw.count() * draw.instances());
  }

  /** Runs one job, and hands its primitives to {@code setup} in order. */
  void run(Draws draws, long job, int view, @Nullable Probe probe, Consumer<Primitives> setup) {
    Scratch scratch = SCRATCH.take();
    GeometryStage last = geometry;
    Consumer<Primitives> next =
        last == null ? setup : source -> last.run(source, scratch.emitted, view, setup);
    try (Prepared.Lease lease = vertex.lease()) {
      draws.forEachPart(
          job * primitivesPerJob,
          Math.min((job + 1) * primitivesPerJob, draws.primitives()),
          (assembly, from, to) -> {
            Primitives shaded = vertex.run(scratch.vertex, lease, assembly, from, to, view, probe);
            if (tessellation == null) {
              next.accept(shaded);
            } else {
              tessellation.run(scratch.tessellation, shaded, view, next);
            }
          });
    }
    SCRATCH.give(scratch);
  }

  void addExecutables(Map<Stage, Executable> executables) {
    executables.put(Stage.VERTEX, vertex.executable());
    if (tessellation != null) {
      executables.putAll(tessellation.executables());
    }
    if (geometry != null) {
      executables.put(Stage.GEOMETRY, geometry.executable());
    }
  }
}
