package dev.spirvana;

import dev.spirvana.device.Device;
import dev.spirvana.internal.jobs.Outcome;
import dev.spirvana.internal.values.Images;
import dev.spirvana.internal.values.Values;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.raster.Conventions;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.GraphicsPipeline;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Probe;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.raster.Varyings;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A fragment shader with no vertex shader before it. */
final class FullScreen {
  /** The width and height that Shadertoy's code sees where there is no picture. */
  private static final int ASSUMED_EXTENT = 512;

  private static final Type VEC2 = new Type.Vector(new Type.Scalar(Type.Kind.FLOAT, 32), 2);

  private FullScreen() {}

  /**
   * Adds what follows from the picture around a pixel: its size, and texture coordinates over it.
   */
  static Values at(Values start, At at) {
    if (at.width() == 0 || at.height() == 0) {
      return start.forTarget(ASSUMED_EXTENT, ASSUMED_EXTENT);
    }
    Values values = start.forTarget(at.width(), at.height());
    double down = (values.code().usesOpenGlConventions() ? -1.0 : 1.0) / at.height();
    for (Variable input : values.entry().variables(StorageClass.Input)) {
      if (input.type().equals(VEC2) && input.decorations().builtIn().isEmpty()) {
        List<Double> centre = List.of((at.x() + 0.5) / at.width(), (at.y() + 0.5) / at.height());
        values =
            values.withFallback(
                values.variant().inputs().key(input),
                new Varying(centre, List.of(1.0 / at.width(), 0), List.of(0, down)));
      }
    }
    return values;
  }

  static Outcome render(Device device, Values given, Picture target, @Nullable Probe probe) {
    boolean bottomUp = given.code().usesOpenGlConventions();
    Values values =
        at(given, At.pixel(0, bottomUp ? target.height() - 1 : 0, target.width(), target.height()));
    Map<Variable, Varyings.Plane> planes = new HashMap<>();
    for (Variable input : values.entry().variables(StorageClass.Input)) {
      if (values.isSet(input)) {
        List<int[]> words = values.input(input);
        planes.put(
            input, new Varyings.Plane(words.get(0), floats(words.get(1)), floats(words.get(2))));
      }
    }
    Bindings bindings = values.bind(variable -> false);
    List<String> printed = Collections.synchronizedList(new ArrayList<>());
    PipelineState state =
        PipelineState.builder()
            .conventions(bottomUp ? Conventions.OPENGL : Conventions.VULKAN)
            .build();
    GraphicsPipeline pipeline =
        new GraphicsPipeline(
            device, List.of(new ShaderStage(values.entry(), bindings)), state, printed::add);
    Framebuffer framebuffer = Framebuffer.of(target.clear(0, 0, 0, 0).image());
    if (probe == null) {
      pipeline.fill(framebuffer, new Varyings(0, 0, planes));
    } else {
      pipeline.fill(framebuffer, new Varyings(0, 0, planes), probe);
    }
    if (bottomUp) {
      Images.flip(target.image());
    }
    return new Outcome(values.variant(), bindings, printed);
  }

  private static float[] floats(int[] words) {
    float[] floats = new float[words.length];
    for (int i = 0; i < words.length; i++) {
      floats[i] = Float.intBitsToFloat(words[i]);
    }
    return floats;
  }
}
