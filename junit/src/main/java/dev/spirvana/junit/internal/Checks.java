package dev.spirvana.junit.internal;

import dev.spirvana.check.CheckedEngine;
import dev.spirvana.check.Coverage;
import dev.spirvana.device.DefaultEngine;
import dev.spirvana.program.Engine;
import java.util.Optional;

/** Makes checked execution the default, and counts the coverage of all that runs so. */
public final class Checks extends DefaultEngine {
  static final Coverage COVERAGE = new Coverage();

  private static final Engine ENGINE = new CheckedEngine().counting(COVERAGE);
  private static final ThreadLocal<Boolean> SUSPENDED = ThreadLocal.withInitial(() -> false);

  /** Whether a shader that this thread loads now runs checked. */
  public static boolean areOn() {
    return !SUSPENDED.get() && Setting.CHECKS.isOn(true);
  }

  /** Turns checks off or on again for what this thread loads, and gives the setting before. */
  public static boolean suspend(boolean suspended) {
    boolean before = SUSPENDED.get();
    SUSPENDED.set(suspended);
    return before;
  }

  @Override
  protected Optional<Engine> engine() {
    return areOn() ? Optional.of(ENGINE) : Optional.empty();
  }
}
