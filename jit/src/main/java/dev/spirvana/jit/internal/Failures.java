package dev.spirvana.jit.internal;

/**
 * A fault in the JIT costs users speed, never a result. With the property {@code
 * spirvana.jit.strict}, it is thrown.
 */
public final class Failures {
  private Failures() {}

  public static void report(String what, Throwable cause) {
    if (Boolean.getBoolean("spirvana.jit.strict")) {
      throw new AssertionError(what, cause);
    }
    System.getLogger("dev.spirvana.jit")
        .log(System.Logger.Level.WARNING, what + "; a slower tier runs instead: " + cause);
  }
}
