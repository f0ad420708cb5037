package dev.spirvana.jit.internal.kernel;

/** How far the {@link Warmer} has come with a kernel, and whether anybody still waits for it. */
final class Patient {
  /** A program that has not asked for so long has stopped, and its kernels would delay others. */
  private static final long STALE_NANOS = 200_000_000;

  /** Threads that noted every miss would fight over the cache line. */
  private static final long NOTED_NANOS = 1_000_000;

  private static final int MOST_TURNS = 3_000;
  private static final int MOST_TURNS_HALF_COMPILED = 30;

  final Compilation compilation;

  /** If not, it only speeds up the wait for the others, but does so for programs to come too. */
  final boolean urgent;

  /** Whether the warmer has it, in a queue or in hand. */
  volatile boolean admitted;

  /** What a call allocates before C2 has it; 0 until C2 has been asked for it. */
  long coldBytes;

  private volatile long missed = System.nanoTime() - STALE_NANOS;
  private int turns;
  private int turnsHalfCompiled;

  Patient(Compilation compilation, boolean urgent) {
    this.compilation = compilation;
    this.urgent = urgent;
  }

  /** Notes that a program had to do without the kernel, which starts or resumes its warm-up. */
  void miss() {
    if (urgent) {
      long now = System.nanoTime();
      if (now - missed > NOTED_NANOS) {
        missed = now;
        Backlog.miss();
      }
    }
    if (!admitted) {
      Warmer.add(this);
    }
  }

  boolean isStale() {
    return urgent && System.nanoTime() - missed > STALE_NANOS;
  }

  Compilation.State judge(long bytesPerCall) {
    if (bytesPerCall == 0) {
      return Compilation.State.RUNNING;
    }
    // Far fewer bytes, yet some, mean that C2 has compiled it and left a box in.
    turnsHalfCompiled += bytesPerCall < coldBytes / 4 ? 1 : 0;
    return turnsHalfCompiled > MOST_TURNS_HALF_COMPILED || ++turns > MOST_TURNS
        ? Compilation.State.ABANDONED
        : Compilation.State.WARMING;
  }
}
