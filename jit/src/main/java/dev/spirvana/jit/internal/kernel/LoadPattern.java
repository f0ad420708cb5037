package dev.spirvana.jit.internal.kernel;

/**
 * How a load's indices nearly always run.
 *
 * @param lanes for how many lanes on end, from a multiple of that number
 */
public record LoadPattern(Shape shape, int lanes) {
  /** How the indices of those lanes stand to the first lane's. */
  public enum Shape {
    CONSECUTIVE,
    EQUAL,
    /** Anywhere among the consecutive ones, as where an image is magnified. */
    NEAR;

    /** Whether a lane's index fits, given its distance from the first and that of the lanes. */
    public boolean allows(int distance, int lane, int lanes) {
      return switch (this) {
        case CONSECUTIVE -> distance == lane;
        case EQUAL -> distance == 0;
        case NEAR -> distance >= 0 && distance < lanes;
      };
    }
  }
}
