package dev.spirvana.program;

import dev.spirvana.model.Variable;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import dev.spirvana.resource.Sampler;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What code may assume about the bound resources: formats and sampler states, but no sizes or
 * contents.
 *
 * @param slots for each resource variable's id, its descriptors
 * @param needsQuads whether lanes must be whole quads, with helpers where a quad is partly covered
 */
public record Signature(Map<Integer, List<Slot>> slots, boolean needsQuads) {
  /**
   * One descriptor.
   *
   * @param mutable whether the shader can write its memory, through this descriptor or another
   */
  public record Slot(int region, Shape shape, boolean mutable) {}

  /** The parts of a descriptor that a buffer lacks. */
  public record Shape(@Nullable ImageShape image, @Nullable Sampler sampler) {}

  /** An image view or texel buffer, without the image or buffer. */
  public record ImageShape(
      Format format, int samples, int baseLevel, int levels, int baseLayer, int layers) {
    public static ImageShape of(ImageView view) {
      Image image = view.image();
      return new ImageShape(
          image.format(),
          image.samples(),
          view.baseLevel(),
          view.levels(),
          view.baseLayer(),
          view.layers());
    }
  }

  public List<Slot> slots(Variable variable) {
    return slots.getOrDefault(variable.id(), List.of());
  }
}
