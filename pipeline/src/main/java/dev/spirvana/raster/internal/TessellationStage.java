package dev.spirvana.raster.internal;

import dev.spirvana.batch.Region;
import dev.spirvana.device.Device;
import dev.spirvana.device.Prepared;
import dev.spirvana.device.internal.Pool;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Executable;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.ExecutionMode;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs the control shader on patches, subdivides them, and runs the evaluation shader on the
 * points.
 */
final class TessellationStage {
  private static final int POINTS_PER_RUN = 2048;

  private final ControlHarness controlHarness;
  private final EvaluationHarness evaluationHarness;
  private final Linked control;
  private final Linked evaluation;
  private final Tessellator.Mode mode;
  private final int[] initialPatch;

  /** Where each of the tessellator's levels is in a patch; -1 if the shader lacks it. */
  private final int[] levelOffsets = new int[Tessellator.LEVELS];

  /** One thread's working memory. */
  static final class Scratch {
    private final Tessellator tessellator = new Tessellator();
    private final float[] levels = new float[Tessellator.LEVELS];
    private final Primitives out = new Primitives();
    private int[] patches = {};

    /** For each point that waits to be evaluated, the inputs of its lane. */
    private final int[][] points = new int[EvaluationHarness.V + 1][0];

    private int count;
  }

  TessellationStage(
      Device device,
      ShaderStage first,
      ShaderStage second,
      ShaderStage next,
      Ports source,
      PipelineState state,
      Consumer<String> messages) {
    EntryPoint entry = first.entry();
    int vertices =
        entry
            .mode(ExecutionMode.OutputVertices)
            .or(() -> second.entry().mode(ExecutionMode.OutputVertices))
            .map(count -> count[0])
            .orElse(0);
    if (vertices < 1 || vertices > PipelineState.MAX_PATCH_CONTROL_POINTS) {
      throw new InvalidInputException(
          entry.module().name()
              + ": an output patch has from 1 to "
              + PipelineState.MAX_PATCH_CONTROL_POINTS
              + " vertices, not "
              + vertices);
    }
    mode =
        Tessellator.Mode.of(
            wanted -> entry.has(wanted) || second.entry().has(wanted), state.conventions());
    List<Ports.Link> inputs = source.feed(entry, state.conventions());
    List<Variable> patch = entry.variables(StorageClass.Output);
    Ports outputs = Ports.of(entry, StorageClass.Output);
    initialPatch =
        patch.stream()
            .flatMapToInt(v ->
                Arrays.stream(
                    v.initializer() == 0
                        ? new int[v.type().words()]
                        : entry.module().constant(v.initializer())))
            .toArray();
    for (int i = 0; i < levelOffsets.length; i++) {
      int row =
          outputs.row(
              i < Tessellator.INNER
                  ? Port.key(BuiltIn.TessLevelOuter, i)
                  : Port.key(BuiltIn.TessLevelInner, i - Tessellator.INNER));
      levelOffsets[i] = row < 0 ? -1 : offset(patch, outputs.get(row), 0);
    }
    List<EvaluationHarness.Copy> copies = new ArrayList<>();
    Set<Integer> needed = new HashSet<>(Arrays.stream(levelOffsets).boxed().toList());
    for (Ports.Link link : outputs.feed(second.entry(), state.conventions())) {
      Port input = link.input();
      Port output = outputs.get(link.row());
      for (int vertex = 0;
          vertex < Math.min(vertices, Math.min(input.vertices(), output.vertices()));
          vertex++) {
        int word = input.word() + vertex * input.vertexStride();
        copies.add(
            new EvaluationHarness.Copy(input.variable(), word, offset(patch, output, vertex)));
        if (second.entry().needs(input.variable(), word)) {
          needed.add(offset(patch, output, vertex));
        }
      }
    }
    controlHarness =
        new ControlHarness(inputs, state.patchControlPoints(), patch, Set.copyOf(needed));
    evaluationHarness =
        new EvaluationHarness(
            List.copyOf(copies),
            controlHarness.patchWords(),
            vertices,
            mode.domain() == Tessellator.Domain.TRIANGLES,
            Ports.of(second.entry(), StorageClass.Output)
                .readBy(next.entry(), state.conventions()));
    control = Linked.of(device, first, controlHarness, messages);
    evaluation = Linked.of(device, second, evaluationHarness, messages);
  }

  private static int offset(List<Variable> patch, Port output, int vertex) {
    return ControlHarness.offset(patch, output.variable())
        + output.word()
        + vertex * output.vertexStride();
  }

  Ports outputs() {
    return evaluationHarness.outputs();
  }

  /** The corners of the primitives that it makes. */
  int corners() {
    return mode.corners();
  }

  Map<Stage, Executable> executables() {
    return Map.of(
        Stage.TESSELLATION_CONTROL,
        control.executable(),
        Stage.TESSELLATION_EVALUATION,
        evaluation.executable());
  }

  /** Hands the primitives to {@code next}, a few patches at a time. */
  void run(Scratch scratch, Primitives source, int view, Consumer<Primitives> next) {
    runControl(scratch, source, view);
    scratch.count = 0;
    scratch.out.reset(corners());
    for (int patch = 0; patch < source.count; patch++) {
      subdivide(scratch, patch, source.ids[patch]);
      if (scratch.count >= POINTS_PER_RUN || (patch == source.count - 1 && scratch.count > 0)) {
        evaluate(scratch, view);
        next.accept(scratch.out);
        scratch.count = 0;
        scratch.out.reset(corners());
      }
    }
  }

  private void runControl(Scratch scratch, Primitives source, int view) {
    int vertices = evaluationHarness.patchVertices();
    int words = source.count * evaluationHarness.patchWords();
    scratch.patches = Pool.grow(scratch.patches, words);
    for (int at = 0; at < words; at += initialPatch.length) {
      System.arraycopy(initialPatch, 0, scratch.patches, at, initialPatch.length);
    }
    int total = source.count * vertices;
    int perBatch = StageIo.LANES / vertices * vertices;
    control.executable().expect(total);
    try (Prepared.Lease lease = control.lease()) {
      StageIo.setSource(lease.batch(), source);
      lease.batch().setRegion(StageIo.DESTINATION, Region.local(scratch.patches));
      for (int first = 0; first < total; first += perBatch) {
        int lanes = Math.min(perBatch, total - first);
        StageIo.setInvocations(lease.batch(), source, vertices, first, lanes);
        StageIo.run(lease, 0, lanes, view);
      }
    }
  }

  private void subdivide(Scratch scratch, int patch, int id) {
    for (int i = 0; i < levelOffsets.length; i++) {
      scratch.levels[i] =
          levelOffsets[i] < 0
              ? 0
              : Float.intBitsToFloat(
                  scratch.patches[patch * evaluationHarness.patchWords() + levelOffsets[i]]);
    }
    Tessellator tessellator = scratch.tessellator;
    tessellator.subdivide(mode, scratch.levels);
    int first = scratch.count;
    scratch.count += tessellator.points();
    int[][] points = scratch.points;
    for (int i = 0; i < points.length; i++) {
      points[i] = Pool.grow(points[i], scratch.count);
    }
    Arrays.fill(points[StageIo.PRIMITIVE], first, scratch.count, patch);
    Arrays.fill(points[StageIo.PRIMITIVE_ID], first, scratch.count, id);
    tessellator.copyTo(
        points[EvaluationHarness.U], points[EvaluationHarness.V], first, scratch.out, id);
  }

  private void evaluate(Scratch scratch, int view) {
    scratch.out.reserveVertices(outputs().size(), scratch.count);
    evaluation.executable().expect(scratch.count);
    try (Prepared.Lease lease = evaluation.lease()) {
      lease.batch().setRegion(StageIo.SOURCE, Region.local(scratch.patches));
      StageIo.setDestination(lease.batch(), scratch.out);
      for (int first = 0; first < scratch.count; first += StageIo.LANES) {
        int lanes = Math.min(StageIo.LANES, scratch.count - first);
        for (int input = 0; input < scratch.points.length; input++) {
          System.arraycopy(scratch.points[input], first, lease.batch().input(input), 0, lanes);
        }
        StageIo.run(lease, first, lanes, view);
      }
    }
  }
}
