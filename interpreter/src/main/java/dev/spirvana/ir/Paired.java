package dev.spirvana.ir;

/**
 * A 64-bit primitive on registers in which lanes {@code 2n} and {@code 2n + 1} hold the low and the
 * high word of one number, as a vector unit wants them. {@link Basic#ZIP} makes such registers.
 */
public record Paired(Wide op) implements Operation {
  @Override
  public String toString() {
    return "PAIRED_" + op;
  }
}
