package dev.spirvana;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.device.Device;
import dev.spirvana.internal.jobs.InputTable;
import dev.spirvana.internal.values.Decoder;
import dev.spirvana.interpreter.Interpreter;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Program;
import dev.spirvana.raster.Conventions;
import dev.spirvana.raster.Probe;
import dev.spirvana.semantics.VariableMap;
import dev.spirvana.semantics.Words;
import dev.spirvana.source.Stage;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a draw to capture the fragment that decided a pixel: the fragment shader alone, with the
 * inputs that the rasterizer gave it.
 */
final class FragmentCapture implements Probe {
  private static final Type.Scalar FLOAT = new Type.Scalar(Type.Kind.FLOAT, 32);

  private final Shader shader;
  private final Pixel pixel;
  private @Nullable Shader latest;
  private @Nullable Shader written;

  private FragmentCapture(Shader shader, Pixel pixel) {
    this.shader = shader;
    this.pixel = pixel;
  }

  /** The last fragment that was written or, failing that, the last that was shaded. */
  static Optional<Capture> of(Pipeline pipeline, Mesh mesh, Picture picture, int x, int y) {
    Shader last = pipeline.shaders().getLast();
    if (last.stage() != Stage.FRAGMENT) {
      return Optional.empty();
    }
    At at = At.pixel(x, y, picture.width(), picture.height());
    FragmentCapture probe =
        new FragmentCapture(
            last, new Pixel(x, at.row(pipeline.state().conventions() == Conventions.OPENGL), 0, 0));
    pipeline
        .printingTo(line -> {})
        .on(new Device(new Interpreter(), 1))
        .draw(
            mesh,
            Picture.blank(picture.width(), picture.height(), picture.image().format())
                .withSamples(picture.samples()),
            probe);
    return Optional.ofNullable(probe.written != null ? probe.written : probe.latest)
        .map(fragment -> Capture.ofRun(fragment, at));
  }

  @Override
  public Target target() {
    return pixel;
  }

  @Override
  public void beforeBatch(Program program, Batch batch, int lane, long primitive) {
    Batch scratch = batch.copy();
    for (int number = Batch.FIRST_HOST; number < Batch.FIRST_DESCRIPTOR; number++) {
      Region region = batch.region(number); // Early tests write to the attachments.
      scratch.setRegion(
          number, new Region(region.words().clone(), region.base(), region.bytes(), false));
    }
    Machine machine = new Machine(program, scratch, false);
    machine.start(lane + 1);
    Shader fragment = shader;
    for (Variable input : InputTable.variables(shader.entryPoint())) {
      fragment =
          fragment.set(shader.values().variant().inputs().key(input), value(machine, input, lane));
    }
    latest = fragment;
  }

  @Override
  public void record(Event event) {
    if (event.outcome() == Outcome.WRITTEN) {
      written = latest;
    }
  }

  private Object value(Machine machine, Variable input, int lane) {
    Type type = input.type();
    Object value =
        new Decoder(shader.entryPoint().module(), new Bindings(), false)
            .words(type, words(machine, input, lane), 0);
    boolean floats =
        type.equals(FLOAT) || (type instanceof Type.Vector && type.scalar().equals(FLOAT));
    return floats && machine.program().signature().needsQuads()
        ? new Varying(value, slope(machine, input, lane, 1), slope(machine, input, lane, 2))
        : value;
  }

  /** The change between the two lanes of a quad that differ in one bit. */
  private static Object slope(Machine machine, Variable input, int lane, int bit) {
    int[] low = words(machine, input, lane & ~bit);
    int[] high = words(machine, input, lane | bit);
    List<Float> slope =
        Words.generate(
            low.length, i -> Float.intBitsToFloat(high[i]) - Float.intBitsToFloat(low[i]));
    return slope.size() == 1 ? slope.get(0) : slope;
  }

  private static int[] words(Machine machine, Variable input, int lane) {

    VariableMap.Rows rows = machine.variables().rows(input.id());
    int[] words = new int[rows.count()];
    Arrays.setAll(words, i -> machine.privateWord(rows.first() + i, lane));
    return words;
  }
}
