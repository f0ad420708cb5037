package dev.spirvana.conformance.internal.script;

/**
 * How a number in a buffer is compared with the script's. The constants are AmberScript's words.
 */
public enum Comparison {
  EQ("=="),
  NE("!="),
  LT("<"),
  LE("<="),
  GT(">"),
  GE(">=");

  private final String symbol;

  Comparison(String symbol) {
    this.symbol = symbol;
  }

  /** VkScript's word. */
  public String symbol() {
    return symbol;
  }

  /** Whether it holds for two numbers whose difference has this sign. None but NE holds for NaN. */
  public boolean holds(double order) {
    return switch (this) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case LT -> order < 0;
      case LE -> order <= 0;
      case GT -> order > 0;
      case GE -> order >= 0;
    };
  }
}
