package dev.spirvana.conformance.internal.script;

import java.util.List;

/** How far a number may be from the expected one: by an amount, or by a percentage of it. */
public record Tolerance(double amount, boolean percent) {
  /** For numbers in buffers, unless the script says otherwise. */
  public static final Tolerance NUMBERS = new Tolerance(1e-6, true);

  /** For the components of pixels, which run from 0 to 1: half a step of eight bits. */
  public static final Tolerance PIXELS = new Tolerance(0.002, false);

  /** A NaN matches a NaN, and an infinity itself. */
  public boolean allows(double actual, double expected) {
    if (!Double.isFinite(actual) || !Double.isFinite(expected)) {
      return Double.compare(actual, expected) == 0;
    }
    return Math.abs(actual - expected) <= (percent ? amount / 100 * Math.abs(expected) : amount);
  }

  /** The tolerance for a component: its own if the list reaches it, else the first. */
  public static Tolerance of(List<Tolerance> given, int component, Tolerance otherwise) {
    return given.isEmpty() ? otherwise : given.get(component < given.size() ? component : 0);
  }

  @Override
  public String toString() {
    return amount + (percent ? "%" : "");
  }
}
