package dev.spirvana.raster;

/**
 * How a fragment's colour is combined with one attachment's. Integer attachments are never blended.
 *
 * @param writeMask a bit for each of red (1), green (2), blue (4) and alpha (8)
 */
public record Blend(Equation color, Equation alpha, int writeMask) {
  public static final Blend OFF = new Blend(Equation.REPLACE, Equation.REPLACE, 15);

  /** Lays a colour that is not premultiplied over the attachment. */
  public static final Blend ALPHA =
      new Blend(
          new Equation(Factor.SRC_ALPHA, Factor.ONE_MINUS_SRC_ALPHA, Operator.ADD),
          new Equation(Factor.ONE, Factor.ONE_MINUS_SRC_ALPHA, Operator.ADD),
          15);

  public static final Blend ADDITIVE = of(new Equation(Factor.ONE, Factor.ONE, Operator.ADD));

  /** Vulkan's blend factors, in its order. */
  public enum Factor {
    ZERO,
    ONE,
    SRC_COLOR,
    ONE_MINUS_SRC_COLOR,
    DST_COLOR,
    ONE_MINUS_DST_COLOR,
    SRC_ALPHA,
    ONE_MINUS_SRC_ALPHA,
    DST_ALPHA,
    ONE_MINUS_DST_ALPHA,
    CONSTANT_COLOR,
    ONE_MINUS_CONSTANT_COLOR,
    CONSTANT_ALPHA,
    ONE_MINUS_CONSTANT_ALPHA,
    SRC_ALPHA_SATURATE,
    SRC1_COLOR,
    ONE_MINUS_SRC1_COLOR,
    SRC1_ALPHA,
    ONE_MINUS_SRC1_ALPHA
  }

  /** Vulkan's blend operations, in its order. */
  public enum Operator {
    ADD,
    SUBTRACT,
    REVERSE_SUBTRACT,
    MIN,
    MAX
  }

  /** The fragment times {@code source}, combined with the attachment times {@code destination}. */
  public record Equation(Factor source, Factor destination, Operator operator) {
    public static final Equation REPLACE = new Equation(Factor.ONE, Factor.ZERO, Operator.ADD);
  }

  /** The colour of the {@code CONSTANT} factors. */
  public record Constant(float red, float green, float blue, float alpha) {
    public static final Constant ZERO = new Constant(0, 0, 0, 0);
  }

  /** One equation for all four components. */
  public static Blend of(Equation equation) {
    return new Blend(equation, equation, 15);
  }

  public Blend withWriteMask(int mask) {
    return new Blend(color, alpha, mask);
  }
}
