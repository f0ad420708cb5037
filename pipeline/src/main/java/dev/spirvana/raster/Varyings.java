package dev.spirvana.raster;

import dev.spirvana.model.Variable;
import java.util.Map;

/**
 * The inputs of a fragment shader that runs with no vertex shader: each is a plane over the target.
 *
 * @param x the pixel at whose centre the planes have their given values
 * @param planes for Input variables; one that is missing is zero, and one for a built-in replaces
 *     it
 */
public record Varyings(int x, int y, Map<Variable, Plane> planes) {
  public static final Varyings NONE = new Varyings(0, 0, Map.of());

  /**
   * One variable. Only 32-bit floats can slope.
   *
   * @param words the value, as {@link dev.spirvana.model.Type} lays it out
   * @param perX the change of each word from one pixel to the next; missing ones are zero
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Plane(int[] words, float[] perX, float[] perY) {
    public static Plane constant(int... words) {
      return new Plane(words, new float[0], new float[0]);
    }
  }

  public Varyings {
    planes = Map.copyOf(planes);
  }
}
