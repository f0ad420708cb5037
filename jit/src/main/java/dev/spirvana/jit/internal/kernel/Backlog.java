package dev.spirvana.jit.internal.kernel;

/** Says whether running programs are waiting for the JVM to compile their kernels. */
public final class Backlog {
  /** A program that has not asked for so long has stopped running. */
  private static final long RECENT_NANOS = 20_000_000;

  /** If no kernel has started or ended its warm-up for so long, the JVM is not compiling them. */
  private static final long STALLED_NANOS = 3_000_000_000L;

  private static volatile long missed = System.nanoTime() - RECENT_NANOS;
  private static volatile long advanced = System.nanoTime() - STALLED_NANOS;

  private Backlog() {}

  /** Notes that a program had to do without a kernel. */
  static void miss() {
    missed = System.nanoTime();
  }

  static void advance() {
    advanced = System.nanoTime();
  }

  public static boolean isPressing() {
    long now = System.nanoTime();
    return now - missed < RECENT_NANOS && now - advanced < STALLED_NANOS;
  }
}
