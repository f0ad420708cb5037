package dev.spirvana.program;

/** A way to run programs. Every engine gives the same bits. */
@FunctionalInterface
public interface Engine {
  Executable prepare(Program program);

  /** Whether jobs would end sooner if, for now, they left a core to its compiler. */
  default boolean needsCore() {
    return false;
  }
}
