package dev.spirvana.internal.jobs;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.device.Device;
import dev.spirvana.device.Prepared;
import dev.spirvana.internal.values.Decoder;
import dev.spirvana.internal.values.Values;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Linkage;
import dev.spirvana.program.Program;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.ExecutionMode;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs one invocation of a graphics stage. */
public final class LoneRun {
  /** The parameters that hold the first pixel of the quad, or the vertex and its instance. */
  static final int QUAD_X = LoneHarness.CHOSEN + 1;

  static final int QUAD_Y = QUAD_X + 1;

  private LoneRun() {}

  /** The lane of a pixel in its quad. */
  public static int lane(int x, int y) {
    return x % 2 + 2 * (y % 2);
  }

  /**
   * Gives the built-in inputs that are unset the values of a lone invocation at a pixel or vertex.
   */
  static Values withBuiltIns(Values start, int x, int y) {
    EntryPoint entry = start.entry();
    double centre = entry.has(ExecutionMode.PixelCenterInteger) ? 0 : 0.5;
    Values values = start;
    for (Variable input : entry.variables(StorageClass.Input)) {
      Object value =
          switch (input.decorations().builtIn().orElse(BuiltIn.Position)) {
            case FragCoord ->
                Map.of(
                    "value",
                    List.of(x + centre, y + centre, 0, 1),
                    "dx",
                    List.of(1, 0, 0, 0),
                    "dy",
                    List.of(0, 1, 0, 0));
            case FrontFacing -> true;
            case SamplePosition, PointCoord -> List.of(0.5, 0.5);
            case SampleMask -> Collections.nCopies(input.type().length(), 1);
            case VertexIndex, VertexId -> x;
            case InstanceIndex, InstanceId -> y;
            case PatchVertices -> 3;
            default -> null;
          };
      if (value != null) {
        values = values.withFallback(values.variant().inputs().key(input), value);
      }
    }
    return values;
  }

  /** Runs the fragment at pixel x and y, or else vertex x of instance y. */
  public static Outcome run(Device device, Values values, int x, int y) {
    EntryPoint entry = values.entry();
    Bindings bindings = values.bind(variable -> false);
    Linkage linkage = new Linkage(entry, bindings);
    LoneHarness harness = new LoneHarness(entry);
    int records = entry.stage() == Stage.GEOMETRY ? harness.vertices() : 1;
    int[] outputs = new int[records * harness.recordWords()];
    int[] status = new int[LoneHarness.CUTS + records];
    int lane = entry.stage() == Stage.FRAGMENT ? lane(x, y) : 0;
    List<String> printed = new ArrayList<>();
    Prepared prepared = device.prepare(new Program(entry, linkage.signature(), harness));
    prepared.executable().expect(1);
    try (Prepared.Lease lease = prepared.lease(linkage, printed::add)) {
      Batch batch = lease.batch();
      batch.setRegion(InputTable.REGION, InputTable.fill(withBuiltIns(values, x, y), lane));
      batch.setRegion(LoneHarness.OUTPUTS, Region.local(outputs));
      batch.setRegion(LoneHarness.STATUS, Region.local(status));
      batch.parameters()[LoneHarness.CHOSEN] = lane;
      batch.parameters()[QUAD_X] = x - lane % 2;
      batch.parameters()[QUAD_Y] = y - lane / 2;
      lease.run(Batch.SUBGROUP);
    }
    Decoder decoder = new Decoder(entry.module(), bindings, false);
    List<List<Map<String, Object>>> primitives = new ArrayList<>();
    for (int vertex = 0; vertex < status[LoneHarness.EMITTED]; vertex++) {
      if (vertex == 0 || status[LoneHarness.CUTS + vertex] != 0) {
        primitives.add(new ArrayList<>());
      }
      primitives
          .get(primitives.size() - 1)
          .add(record(values, decoder, outputs, vertex * harness.recordWords()));
    }
    Map<String, Object> last =
        entry.stage() == Stage.GEOMETRY ? Map.of() : record(values, decoder, outputs, 0);
    return new Outcome(
        values.variant(), bindings, last, status[LoneHarness.DISCARDED] != 0, printed, primitives);
  }

  private static Map<String, Object> record(
      Values values, Decoder decoder, int[] words, int start) {
    Map<String, Object> outputs = new LinkedHashMap<>();
    int at = start;
    for (Variable output : values.entry().variables(StorageClass.Output)) {
      outputs.put(values.variant().outputs().key(output), decoder.words(output.type(), words, at));
      at += output.type().words();
    }
    return outputs;
  }
}
